package dev.daybreak.watch.diagnosis;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.time.Times;
import java.util.DoubleSummaryStatistics;

/** One series' samples in a rule's window, and in the window before it. Times are milliseconds. */
final class RuleWindow {
  /**
   * Samples that are further apart than this, or than half the window, are separate events and no
   * stream.
   */
  private static final long LONGEST_INTERVAL = 150_000;

  private static final int FEW = 3;

  private final long since;
  private final long now;
  private final long longestInterval;
  private final DoubleSummaryStatistics inside = new DoubleSummaryStatistics();
  private long firstInsideAt = NONE;
  private long lastAt = NONE;
  private double last;
  private double increase;
  private long counting;
  private long reporting;
  private long count;
  private boolean lastCameAlone;
  private boolean hasLoneSample;
  private boolean hasHole;

  // The part of the first step that lies before the window, if the counter rose evenly.
  private double earlierIncrease;
  private long earlierCounting;

  RuleWindow(long since, long now) {
    this.since = since;
    this.now = now;
    longestInterval = Math.min(LONGEST_INTERVAL, (now - since) / 2);
  }

  /** Samples must come in order of time. */
  void add(long at, double value) {
    boolean alone = lastAt == NONE || at - lastAt > longestInterval;
    hasLoneSample |= alone && lastCameAlone && lastAt > since;
    hasHole |= alone && lastAt > since;
    reporting += alone ? 0 : at - lastAt;
    if (at > since) {
      inside.accept(value);
      firstInsideAt = Times.earlier(firstInsideAt, at);
      increase += lastAt == NONE ? 0 : Point.step(last, value);
      counting += lastAt == NONE ? 0 : at - lastAt;
      if (lastAt != NONE && lastAt <= since) {
        earlierCounting = since - lastAt;
        earlierIncrease = increase * earlierCounting / counting;
      }
    }
    count++;
    lastCameAlone = alone;
    lastAt = at;
    last = value;
  }

  boolean isEmpty() {
    return inside.getCount() == 0;
  }

  /** Whether there are too few samples for a burst, and no more seem to be coming. */
  boolean areAFewEvents() {
    return count <= FEW && now - lastAt > longestInterval;
  }

  private boolean isSparse() {
    return hasLoneSample || (lastCameAlone && now - lastAt > longestInterval);
  }

  /**
   * Whether the series has reported for as long as the window, has come and gone through most of
   * it, or is sparse. A short burst is none of these.
   */
  boolean speakForTheWindow() {
    return reporting >= now - since
        || isSparse()
        || (hasHole && 2 * (lastAt - firstInsideAt) >= now - since);
  }

  /**
   * An increase or a rate is NaN until there are two samples. Samples that are still to come must
   * not make an increase look too small, so against a lower bound it is scaled up to the whole
   * window.
   */
  double value(MetricRule.Statistic statistic, boolean above) {
    // What a sparse counter has added is news when its sample comes. A steady one's gap is not.
    boolean whole = reporting == 0 && isSparse();
    double risen = increase - (whole ? 0 : earlierIncrease);
    long counted = counting - (whole ? 0 : earlierCounting);
    return switch (statistic) {
      case MEAN -> inside.getAverage();
      case MIN -> inside.getMin();
      case MAX -> inside.getMax();
      case SUM -> inside.getSum();
      case INCREASE ->
          counted == 0
              ? Double.NaN
              : above ? risen : risen * Math.max(1, (now - since) / (double) counted);
      case RATE -> risen * 1000 / counted;
    };
  }
}
