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
 * What one decision leaves for the next.
 *
 * @param warned the occurrences that have had their decision at the warning time
 * @param runsTold the runs that have had their notice of a lasting change or an oddity
 */
public record PagingState(
    List<Incident> incidents, Set<Occurrence.Key> warned, Set<RunKey> runsTold) {
  public static final PagingState EMPTY = new PagingState(List.of(), Set.of(), Set.of());

  /** Each open incident with its parts, in order of opening. */
  public Map<String, List<Incident>> byId() {
    return incidents.stream()
        .collect(Collectors.groupingBy(Incident::id, LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * For one decision by itself, which must not take a warning time that is long past for its own.
   */
  public static PagingState joiningAt(Situation situation) {
    Set<Occurrence.Key> warned =
        situation.plan().occurrences().stream()
            .map(PlannedOccurrence::occurrence)
            .filter(
                occurrence -> occurrence.due() - occurrence.deadline().warning() < situation.now())
            .map(Occurrence::key)
            .collect(Collectors.toSet());
    return new PagingState(List.of(), warned, Set.of());
  }
}
