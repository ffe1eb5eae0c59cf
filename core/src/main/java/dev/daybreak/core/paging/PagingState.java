package dev.daybreak.core.paging;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.run.RunKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The state that one decision passes to the next.
 *
 * @param warned the occurrences whose warning-time decision has been made
 * @param threatsTold the open occurrences that have had a notice that they are at risk
 * @param runsTold the runs whose suspicious finish has been reported
 */
public record PagingState(
    List<Incident> incidents,
    Set<Occurrence.Key> warned,
    Set<Occurrence.Key> threatsTold,
    Set<RunKey> runsTold,
    List<PastCall> calls) {
  public static final PagingState EMPTY =
      new PagingState(List.of(), Set.of(), Set.of(), Set.of(), List.of());

  /** Each open incident with its parts, in order of opening. */
  public Map<String, List<Incident>> byId() {
    return incidents.stream()
        .collect(Collectors.groupingBy(Incident::id, LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * The state for a single decision with no predecessor. Warning times that have passed are marked
   * as handled, so that they do not page.
   */
  public static PagingState joiningAt(Situation situation) {
    Set<Occurrence.Key> warned =
        situation.plan().occurrences().stream()
            .map(PlannedOccurrence::occurrence)
            .filter(
                occurrence -> occurrence.due() - occurrence.deadline().warning() < situation.now())
            .map(Occurrence::key)
            .collect(Collectors.toSet());
    return new PagingState(List.of(), warned, Set.of(), Set.of(), List.of());
  }
}
