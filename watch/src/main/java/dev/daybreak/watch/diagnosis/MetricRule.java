package dev.daybreak.watch.diagnosis;

import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.RulePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.store.MetricStore;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A bound on each selected series over a window.
 *
 * @param window in seconds
 * @param owner who gets its notices, as a task's owner does; or empty
 * @param needsData whether a series that stops reporting breaks the rule
 */
public record MetricRule(
    String name,
    Selector selector,
    Statistic statistic,
    boolean above,
    double bound,
    long window,
    String owner,
    boolean needsData) {
  /** What is compared with the bound. */
  public enum Statistic {
    MEAN,
    MIN,
    MAX,
    SUM;

    double of(DoubleSummaryStatistics samples) {
      return switch (this) {
        case MEAN -> samples.getAverage();
        case MIN -> samples.getMin();
        case MAX -> samples.getMax();
        case SUM -> samples.getSum();
      };
    }

    Text words() {
      return switch (this) {
        case MEAN -> RulePhrase.MEAN.text();
        case MIN -> RulePhrase.MINIMUM.text();
        case MAX -> RulePhrase.MAXIMUM.text();
        case SUM -> RulePhrase.SUM.text();
      };
    }
  }

  /** How a series compares with the bound. */
  public enum Condition {
    WITHIN,
    BEYOND,
    /** Beyond the bound, but not yet reporting for a whole window. */
    TOO_EARLY,
    NO_DATA
  }

  /** The {@code value} is 0 with no data. */
  public record Reading(Condition standing, double value) {}

  /** The series that have reported within two windows. */
  public Map<SeriesKey, Reading> read(MetricStore store, long now) {
    long since = (now - window) * 1000;
    Map<SeriesKey, DoubleSummaryStatistics> inside = new HashMap<>();
    Set<SeriesKey> before = new HashSet<>();
    store.scan(
        selector,
        since - window * 1000,
        now * 1000 + 1,
        (key, at, value) -> {
          DoubleSummaryStatistics samples =
              inside.computeIfAbsent(key, same -> new DoubleSummaryStatistics());
          if (at <= since) {
            before.add(key);
          } else {
            samples.accept(value);
          }
        });
    Map<SeriesKey, Reading> readings = new HashMap<>();
    inside.forEach(
        (key, samples) -> {
          double value = statistic.of(samples);
          Condition standing =
              !(above ? value > bound : value < bound)
                  ? Condition.WITHIN
                  : before.contains(key) ? Condition.BEYOND : Condition.TOO_EARLY;
          readings.put(
              key,
              samples.getCount() == 0
                  ? new Reading(Condition.NO_DATA, 0)
                  : new Reading(standing, value));
        });
    return readings;
  }

  public Text breach(SeriesKey key, double value) {
    return (above ? RulePhrase.ABOVE : RulePhrase.BELOW)
        .text(
            key,
            statistic.words(),
            Text.number(value),
            TimeText.length(window),
            Text.number(bound));
  }
}
