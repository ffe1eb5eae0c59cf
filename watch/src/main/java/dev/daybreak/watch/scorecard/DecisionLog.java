package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.replay.DecisionTimes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one policy said during a backtest, in order. */
public final class DecisionLog {
  /** One thing that was said. */
  public sealed interface LogEntry {}

  /** A forecast at a whole hour before due, with why the occurrence pages or does not. */
  public record Checkpoint(Forecast forecast, Text paging) implements LogEntry {}

  /** A page, a notice or the like. */
  public record LoggedEvent(Event event) implements LogEntry {}

  private final List<LogEntry> entries = new ArrayList<>();

  private final Map<Occurrence.Key, Text> reasonsAtWarning = new HashMap<>();
  final WarningLog warnings = new WarningLog();

  public void add(Situation situation, Policy policy, Decision decision) {
    for (PlannedOccurrence planned : situation.plan().occurrences()) {
      Occurrence occurrence = planned.occurrence();
      long ahead = occurrence.due() - situation.now();
      Text reason = decision.reason(occurrence);

      boolean checkpoint = ahead <= DecisionTimes.CHECKPOINT_HOURS * HOUR && ahead % HOUR == 0;
      // A short window has no whole hour before due, so its warning time is scored.
      if (planned.open()
          && ahead > 0
          && (checkpoint
              || (!occurrence.deadline().onceADay() && ahead == occurrence.deadline().warning()))) {
        entries.add(new Checkpoint(situation.forecaster(policy).forecast(planned), reason));
      }
      if (ahead == occurrence.deadline().warning()) {
        reasonsAtWarning.put(occurrence.key(), reason);
      }
    }
    if (policy == Policy.FORECAST) {
      warnings.add(situation, decision);
    }
    decision.events().forEach(this::add);
  }

  public void add(Forecast forecast) {
    entries.add(new Checkpoint(forecast, Text.EMPTY));
  }

  public void add(Event event) {
    entries.add(new LoggedEvent(event));
  }

  public void append(DecisionLog later) {
    entries.addAll(later.entries);
    warnings.append(later.warnings);

    reasonsAtWarning.putAll(later.reasonsAtWarning);
  }

  public List<LogEntry> entries() {
    return Collections.unmodifiableList(entries);
  }

  public List<Event> events() {
    return entries.stream()
        .filter(LoggedEvent.class::isInstance)
        .map(entry -> ((LoggedEvent) entry).event())
        .toList();
  }

  public List<Forecast> forecasts() {
    return entries.stream()
        .filter(Checkpoint.class::isInstance)
        .map(entry -> ((Checkpoint) entry).forecast())
        .toList();
  }

  Text reasonAtWarning(Occurrence occurrence) {
    return reasonsAtWarning.getOrDefault(occurrence.key(), Text.EMPTY);
  }
}
