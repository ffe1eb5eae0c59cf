package dev.daybreak.metrics.ambari;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.metrics.Metrics;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A metric's name in a query, and what its suffixes ask for. */
record AmbariMetricName(Selector selector, String suffixes) {
  private static final Pattern SUFFIXES =
      Pattern.compile("(?:\\._(?:avg|min|max|sum|total|count|rate|diff)){1,2}$");

  /** Splits the suffixes off a name, unless a series is stored under the whole name. */
  static AmbariMetricName of(Selector whole, Metrics metrics) {
    Matcher suffixes = SUFFIXES.matcher(whole.name());
    return !suffixes.find()
            || suffixes.start() == 0
            || (!whole.name().contains("%") && metrics.count(whole) > 0)
        ? new AmbariMetricName(whole, "")
        : new AmbariMetricName(
            new Selector(
                whole.name().substring(0, suffixes.start()),
                whole.app(),
                whole.instance(),
                whole.hosts()),
            suffixes.group());
  }

  private boolean has(String suffix) {
    return suffixes.contains("._" + suffix);
  }

  double value(Point point) {
    return has("min")
        ? point.min()
        : has("max")
            ? point.max()
            : has("total")
                ? point.sum()
                : has("count")
                    ? (double) point.count()
                    : has("sum") && selector.hosts().isEmpty() ? point.overHosts() : point.mean();
  }

  /**
   * The values by time. For rate and diff, the first point is left out, and so is any decrease,
   * which is taken as a counter reset.
   */
  SortedMap<Long, Double> values(Curve curve) {
    SortedMap<Long, Double> values = new TreeMap<>();
    Point before = null;
    for (Point point : curve.points()) {
      if (!has("rate") && !has("diff")) {
        values.put(point.at(), value(point));
      } else if (before != null && value(point) >= value(before)) {
        values.put(
            point.at(),
            (value(point) - value(before))
                / (has("rate") ? (point.at() - before.at()) / 1000.0 : 1));
      }
      before = point;
    }
    return values;
  }
}
