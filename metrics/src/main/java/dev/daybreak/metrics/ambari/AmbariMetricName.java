package dev.daybreak.metrics.ambari;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.metrics.Metrics;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
   * Whether it asks for the mean, least or greatest of the hosts' changes, and not for their sum.
   */
  boolean comparesHosts() {
    return selector.hosts().isEmpty()
        && (has("rate") || has("diff"))
        && (has("avg") || has("min") || has("max"));
  }

  /** Combines some hosts' curves, whose points are first put into slices of some milliseconds. */
  SortedMap<Long, Double> acrossHosts(List<Curve> hosts, long slice) {
    SortedMap<Long, DoubleSummaryStatistics> byTime = new TreeMap<>();
    for (Curve host : hosts) {
      values(host).entrySet().stream()
          .collect(
              Collectors.groupingBy(
                  point -> point.getKey() / slice * slice,
                  Collectors.summarizingDouble(Map.Entry::getValue)))
          .forEach(
              (at, own) ->
                  byTime
                      .computeIfAbsent(at, same -> new DoubleSummaryStatistics())
                      .accept(has("rate") ? own.getAverage() : own.getSum()));
    }
    SortedMap<Long, Double> values = new TreeMap<>();
    byTime.forEach(
        (at, all) ->
            values.put(
                at, has("min") ? all.getMin() : has("max") ? all.getMax() : all.getAverage()));
    return values;
  }

  /**
   * The values by time. Where a point has no increase, rate and diff are the change since the point
   * before, and a decrease is left out.
   */
  SortedMap<Long, Double> values(Curve curve) {
    SortedMap<Long, Double> values = new TreeMap<>();
    Point before = null;
    for (Point point : curve.points()) {
      if (!has("rate") && !has("diff")) {
        values.put(point.at(), value(point));
      } else if (point.hasIncrease() && !has("total") && !has("count")) {
        values.put(point.at(), has("rate") ? point.rate() : point.increase());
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
