package dev.daybreak.watch.diagnosis;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.metric.Point;
import java.util.DoubleSummaryStatistics;

/** One series' samples in a rule's window, and in the window before it. Times are milliseconds. */
final class RuleWindow {
  /**
   * Samples that are further apart than this, or than half the window, are separate events and no
   * stream.
   */
  private static final long LONGEST_INTERVAL = 150_000;

  private final long since;
  private final long now;
  private final long longestInterval;
  private final DoubleSummaryStatistics inside = new DoubleSummaryStatistics();
  private long lastAt = NONE;
  private double last;
  private double increase;
  private long counting;
  private long reporting;
  private boolean lastCameAlone;
  private boolean hasLoneSample;

  RuleWindow(long since, long now) {
    this.since = since;
    this.now = now;
    longestInterval = Math.min(LONGEST_INTERVAL, (now - since) / 2);
  }

  /** Samples must come in order of time. */
  void add(long at, double value) {
    boolean alone = lastAt == NONE || at - lastAt > longestInterval;
    hasLoneSample |= alone && lastCameAlone && lastAt > since;
    reporting += alone ? 0 : at - lastAt;
    if (at > since) {
      inside.accept(value);
      increase += lastAt == NONE ? 0 : Point.step(last, value);
      counting += lastAt == NONE ? 0 : at - lastAt;
    }
    lastCameAlone = alone;
    lastAt = at;
    last = value;
  }

  boolean isEmpty() {
    return inside.getCount() == 0;
  }

  /**
   * Whether the series has reported for as long as the window, or is sparse. A short burst is
   * neither.
   */
  boolean speakForTheWindow() {
    return reporting >= now - since
        || hasLoneSample
        || (lastCameAlone && now - lastAt > longestInterval);
  }

  /**
   * An increase or a rate is NaN until there are two samples. Samples that are still to come must
   * not make an increase look too small, so against a lower bound it is scaled up to the whole
   * window.
   */
  double value(MetricRule.Statistic statistic, boolean above) {
    return switch (statistic) {
      case MEAN -> inside.getAverage();
      case MIN -> inside.getMin();
      case MAX -> inside.getMax();
      case SUM -> inside.getSum();
      case INCREASE ->
          counting == 0
              ? Double.NaN
              : above ? increase : increase * Math.max(1, (now - since) / (double) counting);
      case RATE -> increase * 1000 / counting;
    };
  }
}
