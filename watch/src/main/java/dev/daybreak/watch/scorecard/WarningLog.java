package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a backtest needs to tell when each occurrence would have paged under other settings of
 * {@code likely} and {@code warning}.
 */
final class WarningLog {
  /** The warnings that are tried, as multiples of each deadline's own. */
  static final List<Double> FACTORS = List.of(1.0, 2.0, 3.0);

  private record Warning(Occurrence.Key occurrence, double factor) {}

  private record Chance(long at, double miss) {}

  private final Map<Occurrence.Key, Long> firstUrgent = new HashMap<>();
  private final Map<Warning, Chance> chances = new HashMap<>();

  void add(Situation situation, Decision decision) {
    long now = situation.now();
    decision.urgent().forEach(occurrence -> firstUrgent.putIfAbsent(occurrence, now));
    for (PlannedOccurrence planned : situation.plan().occurrences()) {
      Occurrence occurrence = planned.occurrence();
      for (double factor : FACTORS) {
        if (planned.open()
            && now < occurrence.due()
            && now >= occurrence.due() - factor * occurrence.deadline().warning()) {
          chances.computeIfAbsent(
              new Warning(occurrence.key(), factor),
              first ->
                  new Chance(
                      now,
                      Decider.chanceAtWarning(situation.forecaster(Policy.FORECAST), planned)));
        }
      }
    }
  }

  void append(WarningLog later) {
    later.firstUrgent.forEach(firstUrgent::putIfAbsent);
    later.chances.forEach(chances::putIfAbsent);
  }

  /** When an occurrence would first have paged, or {@link Times#NONE}. */
  long firstPage(Occurrence.Key occurrence, double likely, double factor) {
    Chance chance = chances.get(new Warning(occurrence, factor));
    return Times.earlier(
        firstUrgent.getOrDefault(occurrence, NONE),
        chance != null && chance.miss() >= likely ? chance.at() : NONE);
  }
}
