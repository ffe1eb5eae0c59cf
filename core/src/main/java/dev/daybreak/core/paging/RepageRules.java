package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.PagingPhrase;
import dev.daybreak.messages.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tracks what the people who were called already know, and decides what justifies another call. */
final class RepageRules {
  /** The {@link #attempt} of a run that has never started. */
  private static final int NOT_STARTED = 1;

  private final IncidentDrafts drafts;
  private final PagingRules rules;
  private final long now;
  private final SharedCauses causes;
  private final Map<IncidentDraft, Map<RunKey, Integer>> attemptsCalled = new HashMap<>();

  RepageRules(IncidentDrafts drafts, Forecaster forecaster, SharedCauses causes) {
    this.causes = causes;
    this.drafts = drafts;
    rules = forecaster.plan().model().settings().paging();
    now = forecaster.plan().now();
  }

  /** Why an occurrence that has paged must call again, or null. */
  @Nullable Text news(IncidentDraft draft, JudgedOccurrence occurrence) {
    // Stale data calls again once the last call has expired. Other kinds of deadline call again
    // through their next occurrence, but a stale "fresh" deadline has none.
    if (occurrence.planned().occurrence().deadline().timing() instanceof Timing.Fresh
        && !draft.hasActiveCall(now)) {
      return PagingPhrase.STILL_STALE.text();
    }
    List<Finding> blockers = occurrence.blockers();
    Plan plan = occurrence.forecaster().plan();
    boolean stillOnIt = blockers.stream().anyMatch(one -> called(draft, told(plan, one, true)));
    for (Finding blocker : blockers) {
      Incident.KnownFinding told = told(plan, blocker, true);
      if (called(draft, told)) {
        continue;
      }
      int known = lastAttemptCalled(draft, told.run());
      if (known > 0 && known < told.attempt()) {
        return blocker.kind() == Finding.Kind.FAILED && known > NOT_STARTED
            ? PagingPhrase.RETRY_FAILED.text()
            : PagingPhrase.RUN_STARTED_NEEDS_PERSON.text();
      }
      if (!stillOnIt
          && blocker.equals(occurrence.finding())
          && !causes.wasCalledFor(draft, told.run(), blocker)) {
        return PagingPhrase.ANOTHER_RUN_NEEDS_PERSON.text();
      }
    }
    return null;
  }

  /**
   * The problem id under which another route was called for the runs that block an occurrence.
   * Reusing it keeps a person who is on both routes from being called twice.
   */
  OptionalLong troubleCalledElsewhere(IncidentDraft draft, JudgedOccurrence occurrence) {
    Plan plan = occurrence.forecaster().plan();
    List<Finding> unknown =
        occurrence.blockers().stream()
            .filter(one -> !draft.told.contains(told(plan, one, true)))
            .toList();
    // A failed retry is news, also to someone who knows of a failure from just before it.
    boolean retried =
        unknown.stream().anyMatch(one -> lastAttemptCalled(draft, plan.key(one.node())) > 0);
    return drafts.all().stream()
        .filter(
            other ->
                !unknown.isEmpty()
                    && other.hasActiveCall(now)
                    && other.part.hold().equals(occurrence.hold())
                    && other.part.trouble() != draft.part.trouble())
        .filter(
            other ->
                unknown.stream()
                    .allMatch(
                        one ->
                            other.told.contains(told(plan, one, true))
                                || ((!retried || other.callReason != null)
                                    && causes.failedWithCalled(other, one))))
        .mapToLong(other -> other.part.trouble())
        .max();
  }

  private int lastAttemptCalled(IncidentDraft draft, RunKey run) {
    return attemptsCalled
        .computeIfAbsent(
            draft,
            same ->
                draft.told.stream()
                    .filter(told -> told.called() && told.kind() != Finding.Kind.HELD)
                    .collect(
                        Collectors.toMap(
                            Incident.KnownFinding::run, Incident.KnownFinding::attempt, Math::max)))
        .getOrDefault(run, 0);
  }

  /** Whether an occurrence is expected much later than its page said. */
  boolean hasSlipped(JudgedOccurrence occurrence, Incident.ThreatenedOccurrence threat) {
    Estimate estimate =
        now < occurrence.key().due()
            ? occurrence.forecaster().estimate(occurrence.planned())
            : null;
    return occurrence.forecaster().held(occurrence.planned()) == null
        && estimate != null
        && estimate.p10() != NONE
        && threat.promised() != NONE
        && estimate.p10() - threat.promised() >= rules.slip()
        && estimate.p50() > occurrence.key().due();
  }

  /**
   * Whether these same recipients have an active call about a finding. Calls to other teams do not
   * count.
   */
  private boolean called(IncidentDraft draft, Incident.KnownFinding told) {
    return drafts.knowing(told).stream()
        .anyMatch(
            other ->
                other.part.recipients().equals(draft.part.recipients())
                    && other.hasActiveCall(now));
  }

  /** Notes that the people on an incident know of every run that stops this occurrence. */
  void cover(IncidentDraft draft, JudgedOccurrence occurrence) {
    Plan plan = occurrence.forecaster().plan();
    occurrence.blockers().forEach(blocker -> drafts.tell(draft, told(plan, blocker, true)));
    // Record the culprit's current attempt too, even without a finding, so that a later attempt is
    // news.
    Cause cause = occurrence.verdict().cause();
    Finding finding = occurrence.finding();
    if (cause != null && (finding == null || finding.need() != Finding.Need.A_PERSON)) {
      Finding.Kind kind = occurrence.openHold().isEmpty() ? Finding.Kind.FAILED : Finding.Kind.HELD;
      drafts.tell(
          draft,
          new Incident.KnownFinding(plan.key(cause.node()), kind, attempt(cause.node()), true));
    }
  }

  static Incident.KnownFinding told(Plan plan, Finding finding, boolean called) {
    boolean needsPerson = finding.need() == Finding.Need.A_PERSON;
    return new Incident.KnownFinding(
        plan.key(finding.node()),
        called ? Finding.Kind.FAILED : finding.kind(),
        needsPerson ? attempt(finding.node()) : 0,
        called);
  }

  /**
   * A number that grows with each attempt that starts. A waiting attempt counts as the previous
   * one, so that its later failure is news.
   */
  private static int attempt(PlanNode node) {
    Attempt attempt = node.attempt();
    return attempt == null
        ? NOT_STARTED
        : 1
            + Math.max(1, Math.min(attempt.number(), Integer.MAX_VALUE - 1))
            - (node.phase() == RunPhase.WAITING ? 1 : 0);
  }
}
