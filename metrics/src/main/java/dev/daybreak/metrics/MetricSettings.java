package dev.daybreak.metrics;

import static dev.daybreak.core.time.Times.DAY;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Precision;
import java.time.ZoneId;
import java.util.Map;

/**
 * What the configuration says of metrics.
 *
 * @param keep for how many seconds each level is kept
 */
public record MetricSettings(ZoneId zone, Map<Precision, Long> keep, RollUpMethod way) {
  public static final Map<Precision, Long> USUAL_KEEP =
      Map.of(
          Precision.SECONDS,
          2 * DAY,
          Precision.MINUTES,
          14 * DAY,
          Precision.HOURS,
          90 * DAY,
          Precision.DAYS,
          800 * DAY);

  /** Where rows are added up. */
  public enum RollUpMethod {
    DATABASE,
    JAVA
  }

  /** The earliest instant that a level keeps. */
  public long keptSince(Precision precision, long now) {
    return now - requireNonNull(keep.get(precision)) * 1000;
  }
}
