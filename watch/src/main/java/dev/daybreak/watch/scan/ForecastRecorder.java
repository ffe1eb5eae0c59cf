package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.NightStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Chooses which forecasts are kept: one every five minutes, and one whenever a night's standing
 * changes.
 */
final class ForecastRecorder {
  private static final long EVERY = 5 * MINUTE;

  private record Line(Status status, boolean paged, long at) {}

  private Map<Occurrence.Key, Line> lines = new HashMap<>();

  List<NightStore.Kept> entries(Situation situation, Decision decision) {
    Set<Occurrence.Key> allPaged =
        decision.ledger().incidents().stream()
            .flatMap(incident -> incident.pagedNights().stream())
            .collect(Collectors.toSet());
    Shapes shapes = new Shapes(situation.settings());
    Map<Occurrence.Key, Line> current = new HashMap<>();
    List<NightStore.Kept> entries = new ArrayList<>();
    for (PlannedOccurrence goal : situation.plan().goals()) {
      Occurrence.Key occurrence = goal.occurrence().key();
      boolean paged = allPaged.contains(occurrence);
      if (!situation.isCurrent(goal.occurrence()) && !paged) {
        continue;
      }
      Line line = new Line(situation.status(goal.occurrence()), paged, situation.now());
      Line last = lines.get(occurrence);
      boolean kept =
          last == null
              || last.status() != line.status()
              || last.paged() != paged
              || (goal.open() && line.at() - last.at() >= EVERY);
      current.put(occurrence, kept || last == null ? line : last);
      if (kept) {
        entries.add(
            new NightStore.Kept(
                occurrence,
                line.at(),
                shapes.of(
                    situation.forecast(goal.occurrence()), decision.reason(goal.occurrence()).en()),
                decision.reason(goal.occurrence())));
      }
    }
    lines = current;
    return entries;
  }
}
