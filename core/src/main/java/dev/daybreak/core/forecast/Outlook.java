package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.finding.Findings;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Times;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One policy's view of a plan. Everything is worked out when first asked for, since most decisions
 * need little of it.
 */
public final class Outlook {

  /** More findings than this under one night have a common cause, which the oldest shows best. */
  private static final int MOST_RANKED = 4;

  private final Plan plan;
  private final Policy policy;
  private final double widening;
  private final Conditions conditions;
  private final List<WhatIf> supposed;
  private final List<Finding> findings;
  private final Map<Integer, Optional<Cause>> causes = new HashMap<>();
  private final Map<Integer, Optional<Finding>> blockers = new HashMap<>();
  private @Nullable SampledEstimator sampled;
  private @Nullable ClassicEstimator classic;

  public Outlook(
      Plan plan, Policy policy, double widening, Conditions conditions, List<WhatIf> supposed) {
    this.conditions = conditions;
    this.plan = plan;
    this.policy = policy;
    this.widening = widening;
    this.supposed = supposed;
    findings = Findings.in(plan, policy, conditions);
  }

  public Plan plan() {
    return plan;
  }

  public Policy policy() {
    return policy;
  }

  public Conditions conditions() {
    return conditions;
  }

  public List<Finding> findings() {
    return findings;
  }

  /** The findings on runs that a night still waits for. */
  public List<Finding> findings(PlannedOccurrence goal) {
    return findings.stream().filter(finding -> plan.holdsUp(finding.node(), goal)).toList();
  }

  /** Null if a promised task has no history. */
  public @Nullable Estimate estimate(PlannedOccurrence goal) {
    return unknowable(goal) != null ? null : estimator().estimate(goal);
  }

  private @Nullable Text unknowable(PlannedOccurrence goal) {
    if (!goal.occurrence().unwatchable().isEmpty()) {
      return goal.occurrence().unwatchable();
    }
    if (awaitsTrigger(goal)) {
      return Text.of(
          "nothing says when {0} runs next", "无法得知 {0} 下次何时运行", plan.name(goal.targets().get(0)));
    }
    for (Node node : goal.targets()) {
      if (node.awaitsParts()) {
        return Text.of(
            "{0} has shown far fewer parts than its usual {1}, and more may still come",
            "{0} 的分片远少于通常的 {1} 个，可能还有分片没有开始", plan.name(node), node.profile().fewestParts());
      }
    }
    for (Occurrence.Target target : goal.occurrence().targets()) {
      if (target.task() < 0) {
        return Text.of("no source has shown a task named {0}", "没有任何数据源报告过任务 {0}", target.name());
      }
    }
    return goal.targets().stream()
        .filter(node -> node.profile().runs() == 0)
        .findFirst()
        .map(
            node ->
                Text.of("{0} has no history to forecast from", "{0} 没有可供预测的历史", plan.name(node)))
        .orElse(null);
  }

  /** Whether a {@code fresh} deadline needs a run that no schedule or pattern will fire. */
  public boolean awaitsTrigger(PlannedOccurrence goal) {
    return goal.occurrence().deadline().timing() instanceof Timing.Fresh
        && !goal.targets().isEmpty()
        && goal.occurrence().targets().stream()
            .anyMatch(
                target ->
                    target.supposed()
                        && goal.targets().stream()
                            .anyMatch(node -> node.cycle() == target.cycle()));
  }

  /**
   * Of the findings under an occurrence that have some need, the one nearest its root: on the
   * critical path if any is, else the oldest. Null if there is none.
   */
  public @Nullable Finding worst(PlannedOccurrence goal, Predicate<Finding> wanted) {
    List<Finding> some = findings(goal).stream().filter(wanted).toList();
    Set<Node> critical =
        some.size() > 1 && some.size() <= MOST_RANKED
            ? Set.copyOf(estimator().path(goal))
            : Set.of();
    return some.stream()
        .min(
            Comparator.<Finding, Boolean>comparing(finding -> finding.node().waitsOn().length > 0)
                .thenComparing(finding -> !critical.contains(finding.node()))
                .thenComparingLong(Finding::since))
        .orElse(null);
  }

  public @Nullable Finding blocker(PlannedOccurrence goal) {
    return blockers
        .computeIfAbsent(
            goal.index(),
            index ->
                Optional.ofNullable(
                    worst(goal, finding -> finding.need() == Finding.Need.A_PERSON)))
        .orElse(null);
  }

  /** A run that the night waits for and that waits for an approval, or null. */
  public @Nullable Finding held(PlannedOccurrence goal) {
    return conditions.holds().isEmpty()
        ? null
        : worst(goal, finding -> finding.kind() == Finding.Kind.HELD);
  }

  /** The culprit, or null when no task is to blame. */
  public @Nullable Cause cause(PlannedOccurrence goal) {
    return causes
        .computeIfAbsent(goal.index(), index -> Optional.ofNullable(findCause(goal)))
        .orElse(null);
  }

  private @Nullable Cause findCause(PlannedOccurrence goal) {
    Finding held = held(goal);
    if (held != null && blocker(goal) == null) {
      return new Cause(held.node(), held, 0);
    }
    Estimate estimate = conditions.outageUnder(plan, goal) == null ? estimate(goal) : null;
    boolean likelyMiss = estimate != null && estimate.miss() >= rules().likely();
    Finding blocker = blocker(goal);
    boolean widespread = likelyMiss && findings(goal).size() > MOST_RANKED;
    Estimator.Culprit costliest =
        estimate == null || (blocker != null && !likelyMiss) ? null : estimator().culprit(goal);
    if (costliest != null && (blocker == null || outweighs(costliest, blocker, goal))) {
      Finding own =
          findings.stream()
              .filter(finding -> finding.node() == costliest.node())
              .findFirst()
              .orElse(null);
      if (own != null || !widespread) {
        return new Cause(costliest.node(), own, costliest.cost());
      }
    }
    // Two runs in the same trouble hide each other: sparing either alone gives nothing back.
    Finding finding = blocker;
    if (finding == null && (likelyMiss || estimate == null)) {
      Set<Node> critical = Set.copyOf(estimator().path(goal));
      finding = worst(goal, one -> estimate == null || widespread || critical.contains(one.node()));
    }
    return finding == null ? null : new Cause(finding.node(), finding, 0);
  }

  /**
   * A run that needs a person is what they can help with, unless it costs the night nothing yet.
   */
  private boolean outweighs(Estimator.Culprit costliest, Finding blocker, PlannedOccurrence goal) {
    return costliest.node() == blocker.node()
        || blocker.node().waitsOn().length > 0
        || !estimator().path(goal).contains(blocker.node());
  }

  /** The last moment at which restarting all runs with one need probably still meets a night. */
  public long actBy(PlannedOccurrence goal, Finding.Need need) {
    return actBy(
        goal,
        findings.stream().filter(finding -> finding.need() == need).map(Finding::node).toList());
  }

  /** The same for one run; {@link Times#NONE} if it has finished or there is no history. */
  public long actBy(PlannedOccurrence goal, Node node) {
    return plan.holdsUp(node, goal) ? actBy(goal, List.of(node)) : NONE;
  }

  private long actBy(PlannedOccurrence goal, List<Node> restarted) {
    return unknowable(goal) != null
        ? NONE
        : goal.occurrence().due() - estimator().timeNeeded(goal, restarted);
  }

  public Status status(PlannedOccurrence goal) {
    if (!goal.open()) {
      return Status.LANDED;
    }
    Waiver waiver = conditions.waivers().inForce(goal.occurrence(), plan.now());
    if (waiver != null) {
      return waiver.kind() == Waiver.Kind.DELIVERED ? Status.DELIVERED : Status.SKIPPED;
    }
    if (plan.now() >= goal.occurrence().due()
        && (!goal.occurrence().namesUnknownTask() || !goal.targets().isEmpty())) {
      return Status.LATE;
    }
    if (conditions.outageUnder(plan, goal) != null) {
      return Status.UNKNOWN;
    }
    if (held(goal) != null && blocker(goal) == null) {
      return Status.HELD;
    }
    if (awaitsTrigger(goal) && !plan.neverRan(goal)) {
      // The data is fresh, which is all that is promised, until the time to refresh it runs short.
      return plan.now() < goal.occurrence().due() - goal.occurrence().deadline().warning()
          ? Status.ON_TRACK
          : Status.AT_RISK;
    }
    Estimate estimate = estimate(goal);
    // However much slack there is, a night that waits for a repair is not on track.
    if (blocker(goal) != null || (estimate != null && estimate.miss() >= rules().likely())) {
      return Status.AT_RISK;
    }
    return estimate == null || plan.loopUnder(goal) != null ? Status.UNKNOWN : Status.ON_TRACK;
  }

  public Forecast forecast(PlannedOccurrence goal) {
    long landed = goal.landed();
    if (!goal.open()) {
      Estimate known =
          new Estimate(
              policy == Policy.CLASSIC ? NONE : landed,
              landed,
              policy == Policy.CLASSIC ? NONE : landed,
              landed > goal.occurrence().due() ? 1 : 0);
      return new Forecast(
          plan.now(),
          goal.occurrence(),
          Status.LANDED,
          landed,
          known,
          null,
          NONE,
          List.of(),
          Text.EMPTY);
    }
    Waiver waiver = conditions.waivers().inForce(goal.occurrence(), plan.now());
    if (waiver != null) {
      return Forecast.withoutEstimate(
          plan.now(), goal.occurrence(), status(goal), Text.of("it {0}", "{0}", waiver.words()));
    }
    Cause cause = cause(goal);
    return new Forecast(
        plan.now(),
        goal.occurrence(),
        status(goal),
        NONE,
        estimate(goal),
        cause == null ? null : plan.key(cause.node()),
        cause == null ? NONE : actBy(goal, cause.node()),
        estimator().path(goal).stream().map(plan::name).toList(),
        reason(goal));
  }

  private Text reason(PlannedOccurrence goal) {
    Conditions.Outage outage = conditions.outageUnder(plan, goal);
    if (outage != null) {
      return outage.text();
    }
    Status status = status(goal);
    Cause cause = cause(goal);
    Text unknown = unknown(goal);
    if (status == Status.UNKNOWN || (cause == null && unknown != null)) {
      return requireNonNull(unknown);
    }
    Finding blocker = blocker(goal);
    Text also =
        blocker == null || cause == null || blocker.node() == cause.node()
            ? Text.EMPTY
            : Text.of("; {0} {1}", "；{0} {1}", plan.name(blocker.node()), blocker.text());
    return cause == null && status == Status.ON_TRACK
        ? Text.EMPTY
        : describe(goal, cause).plus(also);
  }

  /** A night's cause, or the lack of one, as a sentence without its full stop. */
  public Text describe(PlannedOccurrence goal, @Nullable Cause cause) {
    if (cause != null) {
      return cause.text(plan);
    }
    Text unknown = unknown(goal);
    return unknown != null
        ? unknown
        : Cause.generalLoad(policy == Policy.CLASSIC ? 1 : sampled().loadFactor());
  }

  private @Nullable Text unknown(PlannedOccurrence goal) {
    Node loop = plan.loopUnder(goal);
    return loop != null
        ? Text.of("{0} is on a dependency loop", "{0} 处于循环依赖中", plan.name(loop))
        : unknowable(goal);
  }

  /** The critical path with usual and actual times. */
  public List<Step> steps(PlannedOccurrence goal) {
    return sampled().steps(goal);
  }

  private PagingRules rules() {
    return plan.model().settings().paging();
  }

  private Estimator estimator() {
    if (policy == Policy.FORECAST) {
      return sampled();
    }
    if (classic == null) {
      classic = new ClassicEstimator(plan);
    }
    return classic;
  }

  private SampledEstimator sampled() {
    if (sampled == null) {
      Set<Node> blocked =
          findings.stream()
              .filter(finding -> finding.need() == Finding.Need.A_PERSON)
              .map(Finding::node)
              .collect(Collectors.toSet());
      sampled = new SampledEstimator(plan, widening, blocked, supposed);
    }
    return sampled;
  }
}
