package dev.daybreak.web;

import java.math.BigDecimal;
import java.util.List;

/** Prometheus's text format. */
final class Exposition {
  private final StringBuilder text = new StringBuilder();
  private String name = "";

  /** The values that follow belong to it. */
  Exposition family(String newName, String help) {
    return begin(newName, help, newName.endsWith("_total") ? "counter" : "gauge");
  }

  void histogram(String newName, String help) {
    begin(newName, help, "histogram");
  }

  private Exposition begin(String newName, String help, String type) {
    name = newName;
    text.append("# HELP %s %s\n# TYPE %s %s\n".formatted(name, help, name, type));
    return this;
  }

  /** The {@code counts} are cumulative, one for each bound. */
  void buckets(
      String label, String labelValue, List<Long> bounds, List<Long> counts, long count, long sum) {
    String labels = pair(label, labelValue);
    for (int i = 0; i < bounds.size(); i++) {
      line("_bucket{" + labels + ",le=\"" + bounds.get(i) + "\"}", (double) counts.get(i));
    }
    line("_bucket{" + labels + ",le=\"+Inf\"}", (double) count);
    line("_sum{" + labels + "}", (double) sum);
    line("_count{" + labels + "}", (double) count);
  }

  void value(double value) {
    line("", value);
  }

  void value(String label, String labelValue, double value) {
    line("{" + pair(label, labelValue) + "}", value);
  }

  private static String pair(String label, String value) {
    return label
        + "=\""
        + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
        + "\"";
  }

  private void line(String labels, double value) {
    text.append(name)
        .append(labels)
        .append(' ')
        .append(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
        .append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
