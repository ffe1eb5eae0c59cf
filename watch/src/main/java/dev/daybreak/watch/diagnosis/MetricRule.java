package dev.daybreak.watch.diagnosis;

import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.RulePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.store.MetricStore;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A bound on each selected series over a window.
 *
 * @param window in seconds
 * @param owner who gets its notices, as a task's owner does; or empty
 * @param needsData whether a series that stops reporting breaks the rule
 * @param sparse whether its series are known to have a sample only for each event, such as a run
 */
public record MetricRule(
    String name,
    Selector selector,
    Statistic statistic,
    boolean above,
    double bound,
    long window,
    String owner,
    boolean needsData,
    boolean sparse) {
  /** What is compared with the bound. */
  public enum Statistic {
    MEAN,
    MIN,
    MAX,
    SUM,
    INCREASE,
    RATE;

    Text words() {
      return switch (this) {
        case MEAN -> RulePhrase.MEAN.text();
        case MIN -> RulePhrase.MINIMUM.text();
        case MAX -> RulePhrase.MAXIMUM.text();
        case SUM -> RulePhrase.SUM.text();
        case INCREASE -> RulePhrase.INCREASE.text();
        case RATE -> RulePhrase.RATE.text();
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
    Map<SeriesKey, RuleWindow> windows = new HashMap<>();
    MetricStore.SampleReader reader =
        (key, at, value) ->
            windows.computeIfAbsent(key, same -> new RuleWindow(since, now * 1000)).add(at, value);
    if (statistic == Statistic.INCREASE || statistic == Statistic.RATE) {
      store.scanFromPrevious(selector, since - window * 1000, now * 1000 + 1, reader);
    } else {
      store.scan(selector, since - window * 1000, now * 1000 + 1, reader);
    }
    return windows.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, one -> reading(one.getValue())));
  }

  private Reading reading(RuleWindow samples) {
    if (samples.isEmpty()) {
      return new Reading(Condition.NO_DATA, 0);
    }
    double value = samples.value(statistic, above);
    boolean beyond = above ? value > bound : value < bound;
    return new Reading(
        !beyond ? Condition.WITHIN : areEnough(samples) ? Condition.BEYOND : Condition.TOO_EARLY,
        value);
  }

  /**
   * Whether a series' samples are enough to break the rule. More samples cannot undo an increase,
   * an extreme or a sum.
   */
  private boolean areEnough(RuleWindow samples) {
    return sparse
        || samples.speakForTheWindow()
        || switch (statistic) {
          case INCREASE -> above;
          case MAX, SUM -> above && samples.areAFewEvents();
          case MIN -> !above && samples.areAFewEvents();
          case MEAN, RATE -> false;
        };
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
