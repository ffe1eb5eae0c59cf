package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one policy said during a backtest, in order. */
public final class Journal {
  /** One thing that was said. */
  public sealed interface Entry {}

  /** A forecast at a whole hour before due, with why the night pages or does not. */
  public record Checkpoint(Forecast forecast, String paging) implements Entry {}

  /** A page, a notice or the like. */
  public record Told(Event event) implements Entry {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Occurrence.Key, Occurrence> nights = new LinkedHashMap<>();
  private final Map<Occurrence.Key, String> reasonsAtWarning = new HashMap<>();

  void add(Situation situation, Policy policy, Decision decision) {
    for (PlannedOccurrence goal : situation.plan().goals()) {
      Occurrence occurrence = goal.occurrence();
      long ahead = occurrence.due() - situation.now();
      String reason = decision.reason(occurrence).en();
      if (situation.isCurrent(occurrence)) {
        nights.put(occurrence.key(), occurrence);
      }
      boolean checkpoint = ahead <= Ticks.CHECKPOINT_HOURS * HOUR && ahead % HOUR == 0;
      // A short window has no whole hour before due, so its warning time is scored.
      if (goal.open()
          && ahead > 0
          && (checkpoint
              || (!occurrence.deadline().onceADay() && ahead == occurrence.deadline().warning()))) {
        entries.add(new Checkpoint(situation.outlook(policy).forecast(goal), reason));
      }
      if (ahead == occurrence.deadline().warning()) {
        reasonsAtWarning.put(occurrence.key(), reason);
      }
    }
    decision.events().forEach(this::add);
  }

  void add(Forecast forecast) {
    entries.add(new Checkpoint(forecast, ""));
  }

  void add(Event event) {
    entries.add(new Told(event));
  }

  void append(Journal later) {
    entries.addAll(later.entries);
    nights.putAll(later.nights);
    reasonsAtWarning.putAll(later.reasonsAtWarning);
  }

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  public List<Event> events() {
    return entries.stream()
        .filter(Told.class::isInstance)
        .map(entry -> ((Told) entry).event())
        .toList();
  }

  public List<Forecast> forecasts() {
    return entries.stream()
        .filter(Checkpoint.class::isInstance)
        .map(entry -> ((Checkpoint) entry).forecast())
        .toList();
  }

  Collection<Occurrence> nights() {
    return nights.values();
  }

  String reasonAtWarning(Occurrence occurrence) {
    return reasonsAtWarning.getOrDefault(occurrence.key(), "");
  }
}
