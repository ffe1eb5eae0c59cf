package dev.daybreak.core.paging;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.time.Times;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One cause and the nights that it threatens. Times that do not apply are {@link Times#NONE}.
 *
 * @param culprit null for general load
 * @param causes every run that it has been about
 * @param nights the nights that belong to it
 * @param told the findings that have had their notice
 * @param failedAt when its first run failed
 * @param calledAt when it last paged
 * @param slipCalled whether it has had its one call for a slipping forecast
 * @param source the source whose outage it is about, or empty
 */
public record Incident(
    String id,
    long openedAt,
    @Nullable RunKey culprit,
    Set<RunKey> causes,
    Map<Occurrence.Key, Threat> nights,
    Set<Told> told,
    long failedAt,
    long calledAt,
    boolean slipCalled,
    String source) {

  /**
   * A night's place in an incident.
   *
   * @param promised the early end of its band when it paged
   */
  public record Threat(boolean paged, long promised, long onTrackSince) {}

  /**
   * A finding that people know of.
   *
   * @param attempt the attempt that it is about, if it needs a person; else 0
   * @param called whether a page has covered it
   */
  public record Told(RunKey run, Finding.Kind kind, int attempt, boolean called) {}
}
