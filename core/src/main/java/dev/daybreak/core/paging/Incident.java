package dev.daybreak.core.paging;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Route;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One cause and the occurrences that it threatens. An incident that has called on several routes is
 * kept as one of these for each, all with the same id. Times that do not apply are {@link
 * Times#NONE}.
 *
 * @param culprit null for general load
 * @param causes every run that it has been about
 * @param occurrences the occurrences that belong to it
 * @param told the findings that have already been reported
 * @param failedAt when its first run failed
 * @param calledAt when it last paged
 * @param slipTold whether the one message about a much later forecast has been sent
 * @param source the source whose outage it is about, or empty
 * @param callOpen whether some occurrence has needed its last call ever since that was made
 * @param lastMisses for each deadline that it called for and that has not been on time since, the
 *     due that it last missed
 * @param teams all that have been told of any of its parts
 */
public record Incident(
    String id,
    long openedAt,
    @Nullable RunKey culprit,
    Set<RunKey> causes,
    Map<Occurrence.Key, ThreatenedOccurrence> occurrences,
    Set<KnownFinding> told,
    long failedAt,
    long calledAt,
    boolean slipTold,
    String source,
    RouteCall part,
    boolean callOpen,
    Map<String, Long> lastMisses,
    Set<String> teams) {

  /**
   * Whom this part of an incident has called, and for what.
   *
   * @param route its number within the incident, from 0
   * @param recipients as {@link Route#recipients} gives them
   * @param hold as {@link JudgedOccurrence#hold} gives it
   * @param trouble an id shared by all parts, of any incident, that were called for the same
   *     problem
   */
  public record RouteCall(int route, String recipients, String hold, long trouble) {
    public static final RouteCall FIRST = new RouteCall(0, "", "", 0);
  }

  /**
   * The state of one occurrence within an incident.
   *
   * @param promised the p10 of its forecast when it paged
   * @param owner the culprit's owner at that time
   * @param run its {@link Occurrence#lastRun}
   */
  public record ThreatenedOccurrence(
      boolean paged, long promised, long onTrackSince, String owner, @Nullable RunKey run) {}

  /**
   * A finding that people know of.
   *
   * @param attempt its run's {@link Tries}, if it needs a person or was called for; else 0
   * @param called whether a page has covered it
   */
  public record KnownFinding(RunKey run, Finding.Kind kind, int attempt, boolean called) {}

  public List<Occurrence.Key> pagedOccurrences() {
    return occurrences.keySet().stream()
        .filter(key -> requireNonNull(occurrences.get(key)).paged())
        .toList();
  }
}
