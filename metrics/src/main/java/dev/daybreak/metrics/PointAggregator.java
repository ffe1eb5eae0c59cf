package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import java.util.ArrayList;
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
  private double increase;
  private double rates;

  // One host's first and last sample.
  private long firstAt;
  private double first;
  private long lastAt;
  private double last;

  /** Adds one host's next sample. */
  void add(long at, double value) {
    if (count == 0) {
      firstAt = at;
      first = value;
    } else {
      increase += Point.step(last, value);
    }
    lastAt = at;
    last = value;
    add(value, 1, value, value);
  }

  /** Lets one host's increase count from its sample before those that were added, if it has one. */
  void countFrom(@Nullable RawSample before) {
    if (before != null) {
      increase += Point.step(before.value(), first);
      firstAt = before.at();
    }
  }

  void add(Point point) {
    add(point.sum(), point.count(), point.min(), point.max());
    means += point.means();
    parts += point.parts();
    increase += point.increase();
    rates += point.rates();
  }

  private void add(double more, long samples, double least, double most) {
    double next = sum + more;
    lost += Math.abs(sum) >= Math.abs(more) ? sum - next + more : more - next + sum;
    sum = next;
    count += samples;
    min = Math.min(min, least);
    max = Math.max(max, most);
  }

  /**
   * The result, when one host's samples were added. Its rate is over the time since the sample that
   * it counts from, so a gap makes no spike.
   */
  Point ofHost(long at) {
    return new Point(
        at,
        sum + lost,
        count,
        min,
        max,
        (sum + lost) / count,
        1,
        increase,
        increase * 1000 / Math.max(1, lastAt - firstAt));
  }

  /** The result, when several hosts' points for the same time were added. */
  Point ofCluster(long at) {
    return new Point(at, sum + lost, count, min, max, means, 1, increase, rates);
  }

  /** The result, when consecutive points of one series were added. */
  Point ofParts(long at) {
    return new Point(at, sum + lost, count, min, max, means, parts, increase, rates);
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
        handle,
        window.since(),
        window.until(),
        series,
        (id, at, value) -> in(raw, id).add(at, value));
    folds.keySet().removeAll(raw.keySet());
    List<SampleStorage.RollUpRow> rows =
        new ArrayList<>(lines(folds, fold -> fold.ofHost(window.since())));
    Map<Integer, RawSample> before =
        new NeighbourSamples(sampleStorage, handle).before(window.since(), raw.keySet());
    raw.forEach(
        (id, fold) -> {
          fold.countFrom(before.get(id));
          rows.add(
              new SampleStorage.RollUpRow(
                  id, fold.ofHost(window.since()), new RawSample(fold.lastAt, fold.last)));
        });
    return rows;
  }

  static List<SampleStorage.RollUpRow> clusters(
      List<SampleStorage.RollUpRow> hosts, Map<Integer, Integer> clusterOf, long at) {
    Map<Integer, PointAggregator> folds = new HashMap<>();
    hosts.forEach(row -> in(folds, requireNonNull(clusterOf.get(row.series()))).add(row.point()));
    return lines(folds, fold -> fold.ofCluster(at));
  }
}
