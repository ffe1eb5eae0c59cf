package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the people who were called know already, and so what would be news to them. */
final class RepageRules {
  /** The {@link #attempt} of a run that has never started. */
  private static final int NOT_STARTED = 1;

  private final Drafts drafts;
  private final PagingRules rules;
  private final long now;
  private final SharedCauses causes;
  private final Map<Draft, Map<RunKey, Integer>> attemptsCalled = new HashMap<>();

  RepageRules(Drafts drafts, Outlook outlook, SharedCauses causes) {
    this.causes = causes;
    this.drafts = drafts;
    rules = outlook.plan().model().settings().paging();
    now = outlook.plan().now();
  }

  /** Why a night that has paged must call again, or null. */
  @Nullable Text news(Draft draft, JudgedOccurrence night) {
    // Other deadlines call again through their next occurrences, which this kind does not get.
    if (night.goal().occurrence().deadline().timing() instanceof Timing.Fresh
        && !draft.attended(now)) {
      return Text.of("it is still stale 12 hours after the last call", "距上次呼叫已过 12 小时，数据仍未刷新");
    }
    List<Finding> blockers = night.blockers();
    Plan plan = night.outlook().plan();
    boolean stillOnIt = blockers.stream().anyMatch(one -> called(draft, told(plan, one, true)));
    for (Finding blocker : blockers) {
      Incident.Told told = told(plan, blocker, true);
      if (called(draft, told)) {
        continue;
      }
      int known = lastAttemptCalled(draft, told.run());
      if (known > 0 && known < told.attempt()) {
        return blocker.kind() == Finding.Kind.FAILED && known > NOT_STARTED
            ? Text.of("the retry failed", "重试失败了")
            : Text.of("the run has started, and needs a person again", "任务已启动，但又需要人工处理");
      }
      if (!stillOnIt
          && blocker.equals(night.finding())
          && !causes.wasCalledFor(draft, told.run(), blocker)) {
        return Text.of("another run now needs a person", "又有一个任务需要人工处理");
      }
    }
    return null;
  }

  /**
   * The trouble under which another route has been called for the runs that stop an occurrence.
   * Sharing it keeps a person who is on both routes from being rung twice.
   */
  OptionalLong troubleCalledElsewhere(Draft draft, JudgedOccurrence occurrence) {
    Plan plan = occurrence.outlook().plan();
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
                    && other.attended(now)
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

  private int lastAttemptCalled(Draft draft, RunKey run) {
    return attemptsCalled
        .computeIfAbsent(
            draft,
            same ->
                draft.told.stream()
                    .filter(told -> told.called() && told.kind() != Finding.Kind.HELD)
                    .collect(
                        Collectors.toMap(Incident.Told::run, Incident.Told::attempt, Math::max)))
        .getOrDefault(run, 0);
  }

  /** Whether a night is now expected much later than its page said. */
  boolean hasSlipped(JudgedOccurrence night, Incident.Threat threat) {
    Estimate estimate = now < night.key().due() ? night.outlook().estimate(night.goal()) : null;
    return night.outlook().held(night.goal()) == null
        && estimate != null
        && estimate.p10() != NONE
        && threat.promised() != NONE
        && estimate.p10() - threat.promised() >= rules.slip()
        && estimate.p50() > night.key().due();
  }

  /** Another team's call tells this one's people nothing. */
  private boolean called(Draft draft, Incident.Told told) {
    return drafts.knowing(told).stream()
        .anyMatch(
            other ->
                other.part.recipients().equals(draft.part.recipients()) && other.attended(now));
  }

  /** Notes that the people on an incident know of every run that stops this night. */
  void cover(Draft draft, JudgedOccurrence night) {
    Plan plan = night.outlook().plan();
    night.blockers().forEach(blocker -> drafts.tell(draft, told(plan, blocker, true)));
    // The culprit's present attempt is covered too, with or without a finding, so a later one is
    // news.
    Cause cause = night.verdict().cause();
    Finding finding = night.finding();
    if (cause != null && (finding == null || finding.need() != Finding.Need.A_PERSON)) {
      Finding.Kind kind = night.openHold().isEmpty() ? Finding.Kind.FAILED : Finding.Kind.HELD;
      drafts.tell(
          draft, new Incident.Told(plan.key(cause.node()), kind, attempt(cause.node()), true));
    }
  }

  static Incident.Told told(Plan plan, Finding finding, boolean called) {
    boolean needsPerson = finding.need() == Finding.Need.A_PERSON;
    return new Incident.Told(
        plan.key(finding.node()),
        called ? Finding.Kind.FAILED : finding.kind(),
        needsPerson ? attempt(finding.node()) : 0,
        called);
  }

  /**
   * A run that has not started its attempt counts as the attempt before, so that failing is news.
   */
  private static int attempt(Node node) {
    Attempt attempt = node.attempt();
    return attempt == null
        ? NOT_STARTED
        : 1
            + Math.max(1, Math.min(attempt.number(), Integer.MAX_VALUE - 1))
            - (node.phase() == Phase.WAITING ? 1 : 0);
  }
}
