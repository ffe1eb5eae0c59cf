package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Maintenance;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import java.util.BitSet;
import java.util.Optional;

/** The paging policies: ordered rules, of which the first that applies gives the verdict. */
final class PagingPolicy {
  /** Decisions are at most this far apart, so "by" a time means at the last one before it. */
  private static final Threshold SCAN = Threshold.byDefault(3 * MINUTE);

  /** A run that ended longer than this before a daily due belongs to an earlier occurrence. */
  private static final long NIGHT_LENGTH = 18 * HOUR;

  private final Outlook outlook;
  private final Plan plan;
  private final Settings settings;
  private final PagingRules rules;
  private final long now;
  private final BitSet underWay;

  PagingPolicy(Outlook outlook) {
    this.outlook = outlook;
    plan = outlook.plan();
    settings = plan.model().settings();
    rules = settings.paging();
    now = plan.now();
    underWay =
        plan.goalsFedBy(
            node ->
                node.active(now)
                    && (node.attempt() != null
                        || now
                            > node.usualStart()
                                + settings.findings().startGrace().in(plan.window(node))));
  }

  /** Whether the night's first task has started or is overdue. */
  boolean begun(PlannedOccurrence goal) {
    long since =
        Math.min(
            goal.occurrence().firing(),
            goal.occurrence().due() - Math.min(NIGHT_LENGTH, window(goal)));
    return underWay.get(goal.index())
        || plan.nodes().stream()
            .anyMatch(node -> node.finished() && node.end() > since && plan.feeds(node, goal));
  }

  private static long window(PlannedOccurrence goal) {
    return goal.occurrence().deadline().window();
  }

  Optional<Maintenance> maintenance(Occurrence occurrence) {
    return settings.maintenance().stream()
        .filter(window -> window.covers(occurrence.deadline().name(), now))
        .findFirst();
  }

  /** The {@code warningDue} is true in the one decision that the deadline's warning time gets. */
  Verdict judge(PlannedOccurrence goal, boolean warningDue) {
    Conditions.Outage outage = outlook.conditions().outageUnder(plan, goal);
    Finding held = outlook.held(goal);
    Verdict verdict;
    if (outage != null && (outage.catchingUp() || outlook.blocker(goal) == null)) {
      verdict = blind(goal, outage);
    } else if (beforeItWasWatched(goal)) {
      verdict =
          new Verdict(
              Verdict.Level.UNKNOWN,
              null,
              Text.of("it was due before it was watched", "它在开始监控之前就已到期"));
    } else if (plan.agenda().predatesSchedule(goal.occurrence())) {
      verdict =
          new Verdict(
              Verdict.Level.UNKNOWN,
              null,
              Text.of("it was due before its schedule was changed", "它在调度修改之前就已到期"));
    } else if (now >= goal.occurrence().due()) {
      Finding blocker = outlook.blocker(goal);
      verdict =
          new Verdict(
              Verdict.Level.PAGE,
              blocker != null ? causeOf(blocker) : outlook.cause(goal),
              Text.of("due has passed", "已过截止时间"));
    } else if (held != null && outlook.blocker(goal) == null) {
      verdict = held(goal, held);
    } else {
      verdict = outlook.policy() == Policy.CLASSIC ? classic(goal) : forecast(goal, warningDue);
    }
    Maintenance window = maintenance(goal.occurrence()).orElse(null);
    if (window == null || verdict.level() != Verdict.Level.PAGE) {
      return verdict;
    }
    Text why = window.reason().isEmpty() ? Text.EMPTY : Text.of(" ({0})", "（{0}）", window.reason());
    return new Verdict(
        Verdict.Level.THREATENED,
        verdict.cause(),
        Text.of("maintenance until {0}{1}", "维护到 {0} 为止{1}", clock(goal, window.until()), why),
        verdict.outage());
  }

  private Verdict held(PlannedOccurrence goal, Finding held) {
    long actBy = outlook.actBy(goal, Finding.Need.AN_APPROVAL);
    long calls =
        actBy == NONE
            ? goal.occurrence().due() - goal.occurrence().deadline().warning()
            : actBy - rules.lead().in(window(goal));
    return now >= calls
        ? new Verdict(
            Verdict.Level.PAGE,
            causeOf(held),
            Text.of("nobody has approved or rejected it", "还没有人批准或驳回"))
        : new Verdict(
            Verdict.Level.UNKNOWN,
            causeOf(held),
            Text.of(
                "its approvers have been asked, and are called at {0}",
                "已通知审批人，将于 {0} 呼叫他们", clock(goal, calls)));
  }

  /** Nothing else can warn of a night that cannot be seen, so the warning time does. */
  private Verdict blind(PlannedOccurrence goal, Conditions.Outage outage) {
    long warning = goal.occurrence().due() - goal.occurrence().deadline().warning();
    if (outage.catchingUp()) {
      return new Verdict(
          Verdict.Level.UNKNOWN,
          null,
          Text.of("its source has not been read since Daybreak started", "Daybreak 启动后还没有读到它的数据源"),
          outage);
    }
    return now >= warning
        ? new Verdict(
            Verdict.Level.PAGE,
            null,
            Text.of("its runs cannot be seen, and its warning time has come", "看不到它的运行情况，且已到预警时间"),
            outage)
        : new Verdict(
            Verdict.Level.UNKNOWN,
            null,
            Text.of(
                "its runs cannot be seen; it pages at the warning time, {0}",
                "看不到它的运行情况；将在预警时间 {0} 呼叫", clock(goal, warning)),
            outage);
  }

  /**
   * Adding a deadline wakes nobody for its old nights, nor for a task that no source has yet shown.
   */
  private boolean beforeItWasWatched(PlannedOccurrence goal) {
    long since =
        outlook.conditions().watchedSince().getOrDefault(goal.occurrence().deadline().name(), NONE);
    long due = goal.occurrence().due();
    Deadline deadline = goal.occurrence().deadline();
    // Stale data is never old news, but the rows that refresh it may still be on their way.
    boolean old =
        deadline.timing() instanceof Timing.Fresh
            ? now < since + deadline.warning()
            : due < since - plan.agenda().span(deadline);
    return due < since
        && (old
            || (plan.neverRan(goal)
                && outlook.findings(goal).stream()
                    .noneMatch(finding -> finding.kind() == Finding.Kind.FAILED)));
  }

  private Verdict forecast(PlannedOccurrence goal, boolean warningDue) {
    Finding blocker = outlook.blocker(goal);
    long actBy = blocker == null ? NONE : outlook.actBy(goal, Finding.Need.A_PERSON);
    if (blocker != null
        && (actBy == NONE
            ? blocker.node().active(now)
            : now >= actBy - rules.lead().in(window(goal)))) {
      return new Verdict(
          Verdict.Level.PAGE,
          causeOf(blocker),
          Text.of("a run cannot go on without a person", "有任务需要人工处理才能继续"));
    }
    Finding stuck = outlook.worst(goal, finding -> finding.need() == Finding.Need.A_LOOK);
    if (stuck != null && now + SCAN.in(window(goal)) > outlook.actBy(goal, Finding.Need.A_LOOK)) {
      return new Verdict(
          Verdict.Level.PAGE,
          causeOf(stuck),
          stuck.kind() == Finding.Kind.STUCK
              ? Text.of(
                  "a run is stuck beyond every past overrun, and act by has come",
                  "有任务卡住的时间超过以往任何一次，且已到最晚处理时间")
              : Text.of("a run has not started, and act by has come", "有任务没有启动，且已到最晚处理时间"));
    }
    if (outlook.awaitsTrigger(goal) && outlook.status(goal) == Status.AT_RISK) {
      return new Verdict(
          Verdict.Level.PAGE,
          null,
          Text.of(
              "no run has been started to refresh it, and its warning time has come",
              "还没有任务开始刷新数据，且已到预警时间"));
    }
    if (blocker == null
        && goal.occurrence().due() > now + plan.agenda().span(goal.occurrence().deadline())
        && !underWay.get(goal.index())) {
      return new Verdict(
          Verdict.Level.ON_TRACK,
          null,
          Text.of("it is not due soon, and nothing is running", "距截止时间还早，且没有任务在运行"));
    }
    Verdict byChance = byChance(goal, warningDue);
    if (blocker == null || byChance.level() == Verdict.Level.PAGE) {
      return byChance;
    }
    return new Verdict(
        Verdict.Level.THREATENED,
        causeOf(blocker),
        actBy == NONE
            ? Text.of(
                "its owner can still fix it unrung; it pages when the run should start",
                "负责人还来得及处理；到任务应启动时再呼叫")
            : Text.of(
                "its owner can still fix it unrung; it pages at {0}",
                "负责人还来得及处理；将于 {0} 呼叫", clock(goal, actBy - rules.lead().in(window(goal)))));
  }

  private Verdict byChance(PlannedOccurrence goal, boolean warningDue) {
    Estimate estimate = outlook.estimate(goal);
    if (estimate == null) {
      return unknown();
    }
    Text chance =
        Text.of("the chance of a miss is {0}%", "延误的概率为 {0}%", Math.round(estimate.miss() * 100));
    if (estimate.miss() < rules.likely()) {
      return outlook.status(goal) == Status.UNKNOWN
          ? unknown()
          : new Verdict(Verdict.Level.ON_TRACK, null, chance);
    }
    Cause cause = outlook.cause(goal);
    if (!begun(goal)) {
      return new Verdict(
          Verdict.Level.THREATENED,
          cause,
          chance.plus(Text.of(", but its runs have not begun", "，但它的任务还没有开始")));
    }
    boolean explained = cause != null && (cause.finding() != null || alreadyLost(cause));
    if (estimate.miss() >= rules.certain() && explained) {
      return new Verdict(
          Verdict.Level.PAGE, cause, chance.plus(Text.of(", and a finding explains it", "，且原因明确")));
    }
    if (estimate.miss() >= rules.certain()
        && outlook.findings(goal).isEmpty()
        && (cause == null || cause.node().phase() != Phase.RUNNING)
        && behindUsual(goal, estimate)) {
      return new Verdict(
          Verdict.Level.PAGE,
          cause,
          chance.plus(Text.of(", and it is far behind its usual times", "，且整体进度远落后于平时")));
    }
    if (warningDue) {
      return new Verdict(
          Verdict.Level.PAGE, cause, chance.plus(Text.of(" at the warning time", "，且已到预警时间")));
    }
    long warning = goal.occurrence().due() - goal.occurrence().deadline().warning();
    Text next =
        now < warning
            ? Text.of(
                "; waiting for evidence until the warning time, {0}",
                "；继续观察到预警时间 {0}", clock(goal, warning))
            : Text.of(
                "; it pages at due, or when a finding makes a miss nearly certain",
                "；到截止时间，或发现问题且几乎必然延误时再呼叫");
    return new Verdict(Verdict.Level.THREATENED, cause, chance.plus(next));
  }

  /**
   * The cost of a run with no finding counts only if the clock has shown it, not merely the
   * forecast.
   */
  private boolean alreadyLost(Cause cause) {
    long behind = settings.findings().delayedBehind().in(plan.window(cause.node()));
    Node node = cause.node();
    return cause.cost() >= behind
        && (node.finished()
            || node.failures() > 0
            || (node.usualEnd() != NONE && now - node.usualEnd() > behind)
            || (node.start() != NONE
                && node.free() != NONE
                && node.start() - node.free() > behind));
  }

  /** A night of general load has no finding on any one run, yet is as delayed as a run can be. */
  private boolean behindUsual(PlannedOccurrence goal, Estimate estimate) {
    long usual = goal.targets().stream().mapToLong(Node::usualEnd).max().orElse(NONE);
    return usual != NONE
        && estimate.p10() - usual > settings.findings().delayedBehind().in(window(goal));
  }

  private Verdict classic(PlannedOccurrence goal) {
    Finding failure = outlook.worst(goal, finding -> finding.kind() == Finding.Kind.FAILED);
    if (failure != null) {
      return new Verdict(
          Verdict.Level.PAGE, causeOf(failure), Text.of("a run upstream has failed", "上游有任务失败"));
    }
    Estimate estimate = outlook.estimate(goal);
    if (estimate == null) {
      return unknown();
    }
    Finding finding = outlook.worst(goal, any -> true);
    boolean near =
        estimate.p50() >= goal.occurrence().due() - rules.classicMargin().in(window(goal));
    if (finding != null && near) {
      return new Verdict(
          Verdict.Level.PAGE,
          causeOf(finding),
          Text.of("there is a finding, and the estimate is near due", "发现异常，且预计时间接近截止时间"));
    }
    Verdict.Level level =
        outlook.status(goal) == Status.AT_RISK ? Verdict.Level.THREATENED : Verdict.Level.ON_TRACK;
    return new Verdict(
        level,
        finding == null ? null : causeOf(finding),
        finding == null
            ? Text.of("there is no finding", "没有发现异常")
            : Text.of("the estimate is not near due", "预计时间离截止时间还远"));
  }

  private static Verdict unknown() {
    return new Verdict(
        Verdict.Level.UNKNOWN,
        null,
        Text.of(
            "there is no forecast to trust; it pages on a failure, or at due",
            "没有可信的预测；任务失败或到截止时间时呼叫"));
  }

  private static Cause causeOf(Finding finding) {
    return new Cause(finding.node(), finding, 0);
  }

  private Text clock(PlannedOccurrence goal, long instant) {
    return Text.time(goal.occurrence().deadline().clock(), instant, now);
  }
}
