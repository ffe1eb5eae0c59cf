package dev.daybreak.core.metric;

import dev.daybreak.core.store.MetricStore;
import dev.daybreak.core.text.Text;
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
 * @param needsData whether a series' silence is trouble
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
        case MEAN -> Text.of("mean", "平均值");
        case MIN -> Text.of("minimum", "最小值");
        case MAX -> Text.of("maximum", "最大值");
        case SUM -> Text.of("sum", "总和");
      };
    }
  }

  /** Where a series stands. */
  public enum ForecastCard {
    WITHIN,
    BEYOND,
    /** Beyond the bound, but not yet reporting for a whole window. */
    TOO_EARLY,
    NO_DATA
  }

  /** The {@code value} is 0 with no data. */
  public record Reading(ForecastCard standing, double value) {}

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
          ForecastCard standing =
              !(above ? value > bound : value < bound)
                  ? ForecastCard.WITHIN
                  : before.contains(key) ? ForecastCard.BEYOND : ForecastCard.TOO_EARLY;
          readings.put(
              key,
              samples.getCount() == 0
                  ? new Reading(ForecastCard.NO_DATA, 0)
                  : new Reading(standing, value));
        });
    return readings;
  }

  public Text breach(SeriesKey key, double value) {
    return Text.of(
        above
            ? "{0} has a {1} of {2} over {3}, above {4}."
            : "{0} has a {1} of {2} over {3}, below {4}.",
        above ? "{0} 在 {3}内的{1}为 {2}，高于 {4}。" : "{0} 在 {3}内的{1}为 {2}，低于 {4}。",
        key,
        statistic.words(),
        Text.number(value),
        Text.length(window),
        Text.number(bound));
  }
}
