package dev.daybreak.web.page;

import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.web.backend.MetricQuery;
import dev.daybreak.web.chart.SeriesChart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of metrics, and the plot of the chosen one. The {@code chart} is null if none is chosen.
 */
public record MetricsPage(Text title, @Nullable SeriesChart chart, List<String> names) {
  public static final List<String> SPANS = List.of("1h", "1d", "7d", "30d", "365d");

  private static final int MOST_SHOWN = 100;

  static MetricsPage of(PageRequest request) {
    String metric = request.get("metric");
    Text title =
        metric.matches("task\\.(duration|queue_wait)|deadline\\.lateness")
            ? PagePhrase.IN_SECONDS.text(metric)
            : Text.plain(metric);
    SeriesChart chart =
        metric.isEmpty()
            ? null
            : SeriesChart.of(
                new MetricQuery(request.backend(), request.parameters()).curves(),
                request.clock(),
                title,
                key ->
                    String.join(
                            " ",
                            key.host(),
                            key.instance(),
                            key.name().equals(metric) ? key.labels() : key.title())
                        .strip());
    return new MetricsPage(
        title, chart, request.backend().metrics().names(request.get("find"), MOST_SHOWN));
  }

  /** A task or a deadline has one sample a day, so its link shows a month. */
  public static String url(String name, String search) {
    return Urls.of(
        "/series",
        "metric",
        name,
        "from",
        name.matches("(task|deadline)\\..*") ? "30d" : "1h",
        "find",
        search);
  }
}
