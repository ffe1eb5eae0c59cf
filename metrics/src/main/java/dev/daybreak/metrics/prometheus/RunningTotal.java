package dev.daybreak.metrics.prometheus;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A counter's increases added up, as a value at any instant. It has no resets. Times are
 * milliseconds.
 */
final class RunningTotal {
  /** The total rises evenly from a beginning up to {@code end}. */
  private record Rise(long end, double before, double increase) {}

  private final NavigableMap<Long, Rise> byBeginning = new TreeMap<>();

  RunningTotal(List<Point> points, Precision precision, long now) {
    long length = precision.millis();
    double total = 0;
    long reached = 0;
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      // A day may be an hour longer or shorter than usual.
      boolean followed =
          i + 1 < points.size() && points.get(i + 1).at() - point.at() < length * 3 / 2;
      long end = Math.min(now + 1, followed ? points.get(i + 1).at() : point.at() + length);
      if (point.hasIncrease() && end > point.at()) {
        // After a gap, a five-minute window holds what was counted during the gap too.
        long counting =
            precision == Precision.MINUTES && point.rate() > 0
                ? Math.round(1000 * point.increase() / point.rate())
                : 0;
        byBeginning.put(
            Math.min(point.at(), Math.max(reached, end - counting)),
            new Rise(end, total, point.increase()));
        total += point.increase();
        reached = end;
      }
    }
  }

  /** The instants at which it begins to rise at another rate. */
  Stream<Long> bends() {
    return byBeginning.keySet().stream();
  }

  /** Whether the counter reported at some time between two instants. */
  boolean overlaps(long from, long until) {
    Map.Entry<Long, Rise> last = byBeginning.floorEntry(until);
    return last != null && last.getValue().end() > from;
  }

  double at(long instant) {
    Map.Entry<Long, Rise> last = byBeginning.floorEntry(instant);
    if (last == null) {
      return 0;
    }
    Rise rise = last.getValue();
    return rise.before()
        + rise.increase()
            * Math.min(1, (instant - last.getKey()) / (double) (rise.end() - last.getKey()));
  }
}
