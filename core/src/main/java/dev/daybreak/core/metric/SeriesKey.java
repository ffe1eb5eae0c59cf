package dev.daybreak.core.metric;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.messages.Text;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which series a sample belongs to. A part that it does not have is an empty string. The series
 * that differ only in their host make up a cluster.
 *
 * @param labels sorted, and written as a="1",b="2"
 */
public record SeriesKey(String name, String labels, String app, String instance, String host) {
  /** The app of Daybreak's own series. */
  public static final String OWN = "daybreak";

  private static final Pattern LABEL = Pattern.compile("([^=,]+)=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final int HASH_FACTOR = 0x9e3779b1;
  private static final int LONGEST_NAME = 500;
  private static final int LONGEST_REST = 4000;

  public SeriesKey {
    if (name.isBlank()) {
      throw new BadInputException(MetricPhrase.NO_NAME.text());
    }
    if (name.length() > LONGEST_NAME
        || labels.length() + app.length() + instance.length() + host.length() > LONGEST_REST) {
      throw new BadInputException(MetricPhrase.NAME_TOO_LONG.text(Text.quote(name)));
    }
    if (name.indexOf(0) >= 0
        || labels.indexOf(0) >= 0
        || app.indexOf(0) >= 0
        || instance.indexOf(0) >= 0
        || host.indexOf(0) >= 0) {
      throw new BadInputException(MetricPhrase.NAME_HOLDS_NUL.text());
    }
  }

  public static SeriesKey own(String name, String host) {
    return new SeriesKey(name, "", OWN, "", host);
  }

  public static String label(String name, String value) {
    return name
        + "=\""
        + value
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\0", "\\0")
        + "\"";
  }

  /** Undoes {@link #label} for each of its labels. */
  public Map<String, String> labelValues() {
    return LABEL
        .matcher(labels)
        .results()
        .collect(
            Collectors.toMap(
                label -> label.group(1),
                label -> label.group(2).translateEscapes(),
                (first, later) -> later));
  }

  public SeriesKey withoutHost() {
    return new SeriesKey(name, labels, app, instance, "");
  }

  /** Its name and labels, as a query can name it. */
  public String title() {
    return labels.isEmpty() ? name : name + "{" + labels + "}";
  }

  /**
   * A record's own hash collides often for names and hosts that differ by a number, and every
   * sample is looked up by it.
   */
  @Override
  public int hashCode() {
    return (((name.hashCode() * HASH_FACTOR + labels.hashCode()) * HASH_FACTOR + app.hashCode())
                    * HASH_FACTOR
                + instance.hashCode())
            * HASH_FACTOR
        + host.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SeriesKey key
        && host.equals(key.host)
        && name.equals(key.name)
        && labels.equals(key.labels)
        && app.equals(key.app)
        && instance.equals(key.instance);
  }

  @Override
  public String toString() {
    return host.isEmpty() ? title() : title() + " on " + host;
  }
}
