package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Adds points up. Its sum is compensated, so that large values of both signs do not swallow small
 * ones.
 */
final class PointAggregator {
  private double sum;
  private double lost;
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double means;
  private int parts;

  void add(double value) {
    add(value, 1, value, value);
  }

  void add(Point point) {
    add(point.sum(), point.count(), point.min(), point.max());
    means += point.means();
    parts += point.parts();
  }

  private void add(double more, long samples, double least, double most) {
    double next = sum + more;
    lost += Math.abs(sum) >= Math.abs(more) ? sum - next + more : more - next + sum;
    sum = next;
    count += samples;
    min = Math.min(min, least);
    max = Math.max(max, most);
  }

  /** The result, when one host's samples were added. */
  Point ofHost(long at) {
    return new Point(at, sum + lost, count, min, max, (sum + lost) / count, 1);
  }

  /** The result, when several hosts' points for the same time were added. */
  Point ofCluster(long at) {
    return new Point(at, sum + lost, count, min, max, means, 1);
  }

  /** The result, when consecutive points of one series were added. */
  Point ofParts(long at) {
    return new Point(at, sum + lost, count, min, max, means, parts);
  }

  static PointAggregator in(Map<Integer, PointAggregator> folds, int series) {
    return folds.computeIfAbsent(series, same -> new PointAggregator());
  }

  static List<SampleStorage.RollUpRow> lines(
      Map<Integer, PointAggregator> folds, Function<PointAggregator, Point> point) {
    return folds.entrySet().stream()
        .map(one -> new SampleStorage.RollUpRow(one.getKey(), point.apply(one.getValue())))
        .toList();
  }

  /**
   * A five-minute window's row for each host. A host's own summaries count only where it sent no
   * samples.
   */
  static List<SampleStorage.RollUpRow> hosts(
      SampleStorage sampleStorage, Handle handle, Window window, @Nullable List<Integer> series) {
    Map<Integer, PointAggregator> folds = new HashMap<>();
    Map<Integer, PointAggregator> raw = new HashMap<>();
    sampleStorage.rows(
        handle,
        Precision.SECONDS,
        window.since(),
        window.until(),
        series,
        row -> in(folds, row.series()).add(row.point()));
    sampleStorage.samples(
        handle, window.since(), window.until(), series, (id, at, value) -> in(raw, id).add(value));
    folds.putAll(raw);
    return lines(folds, fold -> fold.ofHost(window.since()));
  }

  static List<SampleStorage.RollUpRow> clusters(
      List<SampleStorage.RollUpRow> hosts, Map<Integer, Integer> clusterOf, long at) {
    Map<Integer, PointAggregator> folds = new HashMap<>();
    hosts.forEach(row -> in(folds, requireNonNull(clusterOf.get(row.series()))).add(row.point()));
    return lines(folds, fold -> fold.ofCluster(at));
  }
}
