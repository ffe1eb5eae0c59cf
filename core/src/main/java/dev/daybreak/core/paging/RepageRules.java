package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the people who were called know already, and so what would be news to them. */
final class RepageRules {
  private final List<Draft> drafts;
  private final PagingRules rules;
  private final long now;
  private final SharedCauses causes;

  RepageRules(List<Draft> drafts, Outlook outlook, SharedCauses causes) {
    this.causes = causes;
    this.drafts = drafts;
    rules = outlook.plan().model().settings().paging();
    now = outlook.plan().now();
  }

  /** Why a night that has paged must call again, or null. */
  @Nullable Text news(Draft draft, JudgedOccurrence night, Incident.Threat threat) {
    // Other deadlines call again through their next occurrences, which this kind does not get.
    if (night.goal().occurrence().deadline().timing() instanceof Timing.Fresh
        && !draft.attended(now)) {
      return Text.of("it is still stale 12 hours after the last call", "距上次呼叫已过 12 小时，数据仍未刷新");
    }
    List<Finding> blockers = blockers(night);
    Plan plan = night.outlook().plan();
    boolean stillOnIt = blockers.stream().anyMatch(one -> called(told(plan, one, true)));
    for (Finding blocker : blockers) {
      Incident.Told told = told(plan, blocker, true);
      if (called(told)) {
        continue;
      }
      if (draft.told.stream()
          .anyMatch(
              other ->
                  other.called()
                      && other.kind() != Finding.Kind.HELD
                      && other.run().equals(told.run())
                      && other.attempt() > 0
                      && other.attempt() < told.attempt())) {
        return Text.of("the retry failed", "重试失败了");
      }
      // Those who were called for a hold were its approvers, who may not be the ones to repair it.
      if (!stillOnIt && draft.told.stream().anyMatch(other -> other.kind() == Finding.Kind.HELD)) {
        return Text.of("a run needs repair after a hold", "审批之后有任务需要修复");
      }
      if (!stillOnIt
          && !draft.causes.contains(told.run())
          && !causes.repeats(draft, told.run())
          && !causes.happenedTogether(draft, blocker)
          && blocker.equals(night.finding())) {
        return Text.of("another run now needs a person", "又有一个任务需要人工处理");
      }
    }
    Estimate estimate = night.outlook().estimate(night.goal());
    boolean slipped =
        night.outlook().held(night.goal()) == null
            && estimate != null
            && estimate.p10() != NONE
            && threat.promised() != NONE
            && estimate.p10() - threat.promised() >= rules.slip()
            && estimate.p50() > night.key().due();
    if (slipped && !draft.slipCalled && now < night.key().due()) {
      draft.slipCalled = true;
      return Text.of(
          "the forecast has slipped another {0}",
          "预计时间又推迟了 {0}", Text.length(night.earliest() - threat.promised()));
    }
    return null;
  }

  private boolean called(Incident.Told told) {
    return drafts.stream().anyMatch(draft -> draft.told.contains(told) && draft.attended(now));
  }

  /** Notes that the people on an incident know of every run that stops this night. */
  void cover(Draft draft, JudgedOccurrence night) {
    Plan plan = night.outlook().plan();
    blockers(night).forEach(blocker -> draft.told.add(told(plan, blocker, true)));
    Finding finding = night.finding();
    if (finding != null && finding.need() != Finding.Need.A_PERSON) {
      draft.told.add(
          new Incident.Told(
              plan.key(finding.node()),
              finding.kind() == Finding.Kind.HELD ? Finding.Kind.HELD : Finding.Kind.FAILED,
              attempt(finding),
              true));
    }
  }

  static List<Finding> blockers(JudgedOccurrence night) {
    return night.outlook().findings(night.goal()).stream()
        .filter(finding -> finding.need() == Finding.Need.A_PERSON)
        .toList();
  }

  static Incident.Told told(Plan plan, Finding finding, boolean called) {
    boolean needsPerson = finding.need() == Finding.Need.A_PERSON;
    return new Incident.Told(
        plan.key(finding.node()),
        called ? Finding.Kind.FAILED : finding.kind(),
        needsPerson ? attempt(finding) : 0,
        called);
  }

  /**
   * A run that has not started its attempt counts as the attempt before, so that failing is news.
   */
  private static int attempt(Finding finding) {
    Attempt attempt = finding.node().attempt();
    return attempt == null
        ? 1
        : 1
            + Math.max(1, Math.min(attempt.number(), Integer.MAX_VALUE - 1))
            - (finding.node().phase() == Phase.WAITING ? 1 : 0);
  }
}
