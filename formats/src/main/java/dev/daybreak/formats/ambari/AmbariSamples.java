package dev.daybreak.formats.ambari;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads an Ambari sink's request one entry at a time. A bad entry fails the whole request, and the
 * error names it.
 */
public final class AmbariSamples {
  private AmbariSamples() {}

  public static Samples raw(InputStream body) throws IOException {
    Samples samples = new Samples();
    Json.field(
        body,
        "metrics",
        entry -> {
          begin(samples, entry);
          JsonNode points = entry.path("metrics");
          if (!points.isObject() && !points.isMissingNode() && !points.isNull()) {
            throw new BadInputException(FormatPhrase.BAD_AMBARI_METRICS.text());
          }
          points.forEachEntry((time, value) -> samples.add(millis(time), number(value)));
        });
    return samples;
  }

  /**
   * Reads aggregated samples. A row is dated by its own starttime, which is that of its newest
   * batch, or else by when the request was sent.
   */
  public static Samples aggregated(InputStream body) throws IOException {
    Samples samples = new Samples();
    List<JsonNode> rows = new ArrayList<>();
    String sent = Json.field(body, "result", rows::add).path("timeInMilis").asText();
    for (JsonNode row : rows) {
      JsonNode metric = row.path("timelineMetric");
      JsonNode sums = row.path("metricAggregate");
      if (!Stream.of("sum", "numberOfSamples", "min", "max").allMatch(sums::has)) {
        throw new BadInputException(FormatPhrase.BAD_AMBARI_AGGREGATE.text());
      }
      begin(samples, metric)
          .addSummary(
              millis(
                  metric.path("starttime").asLong() > 0 ? metric.path("starttime").asText() : sent),
              number(sums.path("sum")),
              sums.path("numberOfSamples").asInt(),
              number(sums.path("min")),
              number(sums.path("max")));
    }
    return samples;
  }

  private static Samples begin(Samples samples, JsonNode entry) {
    if (Json.first(entry, "metricname").isEmpty()
        || Stream.of("hostName", "appId", "instanceId").anyMatch(entry::has)) {
      throw new BadInputException(FormatPhrase.NO_METRIC_NAME.text());
    }
    return samples.of(
        new SeriesKey(
            Json.first(entry, "metricname"),
            "",
            Json.first(entry, "appid"),
            Json.first(entry, "instanceid"),
            Json.first(entry, "hostname")),
        word(entry, "type"),
        word(entry, "units"));
  }

  private static String word(JsonNode entry, String field) {
    String text = Json.first(entry, field);
    return text.length() > 100 || text.indexOf(0) >= 0 ? "" : text;
  }

  private static long millis(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new BadInputException(FormatPhrase.NOT_MILLISECONDS.text(Text.quote(text)));
    }
  }

  private static double number(JsonNode value) {
    try {
      return value.isNumber()
          ? value.doubleValue()
          : value.isNull() ? Double.NaN : Double.parseDouble(value.asText());
    } catch (NumberFormatException e) {
      throw new BadInputException(FormatPhrase.NOT_A_NUMBER.text(Text.quote(value.toString())));
    }
  }
}
