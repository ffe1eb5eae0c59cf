package dev.daybreak.core.finding;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.State;
import dev.daybreak.core.settings.FindingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.core.usual.Usual;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rules of the four findings to the runs of a plan. */
public final class Findings {
  private final Plan plan;
  private final Model model;
  private final FindingRules rules;
  private final WallClock clock;
  private final long now;

  // The classic policy knows only 30-day means. The forecast policy also knows that a task has
  // changed for good, is heavy on this date, or often queues, and does not report that again.
  private final boolean meansOnly;

  private final Conditions conditions;

  private Findings(Plan plan, Policy policy, Conditions conditions) {
    this.conditions = conditions;
    this.plan = plan;
    model = plan.model();
    rules = model.settings().findings();
    clock = model.settings().clock();
    now = plan.now();
    meansOnly = policy == Policy.CLASSIC;
  }

  /** At most one for each run, upstream ones first. */
  public static List<Finding> in(Plan plan, Policy policy, Conditions conditions) {
    Findings findings = new Findings(plan, policy, conditions);
    List<Finding> found = new ArrayList<>();
    for (Node node : plan.nodes()) {
      Finding finding = node.finished() ? null : findings.anyOf(node);
      if (finding != null) {
        found.add(finding);
      }
    }
    return found;
  }

  /**
   * Known before the run's time has come. Of a chain of runs behind one obstacle, only the first is
   * told.
   */
  private @Nullable Finding obstructed(Node node) {
    Text obstacle = conditions.obstacles().get(plan.name(node));
    if (obstacle == null
        || node.phase() != Phase.WAITING
        || !plan.holdsUpAny(node)
        || Arrays.stream(node.waitsOn())
            .anyMatch(input -> obstacle.equals(conditions.obstacles().get(plan.name(input))))) {
      return null;
    }
    return new Finding(
        node,
        Finding.Kind.NOT_STARTING,
        Finding.Need.A_PERSON,
        Math.min(now, node.origin()),
        obstacle);
  }

  private @Nullable Finding anyOf(Node node) {
    Conditions.Hold hold =
        conditions.holds().isEmpty() ? null : Holds.covering(node, plan, conditions);
    if (hold != null && !hold.rejectedBy().isEmpty()) {
      return new Finding(
          node,
          Finding.Kind.FAILED,
          Finding.Need.A_PERSON,
          hold.since(),
          Text.of(
              "may not go on, as {0} rejected {1}",
              "不能继续：{0} 驳回了 {1}", hold.rejectedBy(), hold.name()),
          hold.id());
    }
    if (hold != null) {
      Text text = Text.of("is held until {0} is approved", "已暂停，等待审批：{0}", hold.name());
      return hold.open()
          ? new Finding(
              node, Finding.Kind.HELD, Finding.Need.AN_APPROVAL, hold.since(), text, hold.id())
          : null;
    }
    Finding obstructed = conditions.obstacles().isEmpty() ? null : obstructed(node);
    return obstructed == null && node.active(now) ? of(node) : obstructed;
  }

  private @Nullable Finding of(Node node) {
    // When its source is silent, a run's own silence says nothing.
    if (node.phase() != Phase.STOPPED
        && !conditions.outages().isEmpty()
        && conditions.blindTo(plan.name(node))) {
      return null;
    }
    boolean awaited = plan.holdsUpAny(node);
    return switch (node.phase()) {
      case STOPPED -> awaited || node.end() > now - DAY ? stopped(node) : null;
      case RETRYING -> retrying(node);
      case RUNNING -> running(node);
      case WAITING -> awaited || rules.allTasks() ? waiting(node) : null;
      case FINISHED -> null;
    };
  }

  private Finding stopped(Node node) {
    Attempt attempt = requireNonNull(node.attempt());
    Text at = Text.time(clock, node.end(), now);
    Text text =
        switch (attempt.state()) {
          case KILLED -> Text.of("was killed at {0}", "于 {0} 被终止", at);
          case PAUSED -> Text.of("is paused", "已暂停");
          case SKIPPED ->
              Text.of("was skipped at {0}, so the report was not made", "于 {0} 被跳过，报表没有生成", at);
          default -> Text.of("failed at {0} with no retry left", "于 {0} 失败，不会再自动重试", at);
        };
    return new Finding(
        node, Finding.Kind.FAILED, Finding.Need.A_PERSON, node.end(), text.plus(part(node)));
  }

  private @Nullable Finding retrying(Node node) {
    long overdue =
        node.end()
            + model.recoveries().retryDelay(node.task())
            + rules.retryOverdue().in(plan.window(node));
    if (now >= overdue) {
      Text text =
          Text.of(
              "failed at {0} and its retry has not come",
              "于 {0} 失败，重试迟迟没有开始", Text.time(clock, node.end(), now));
      return new Finding(
          node, Finding.Kind.FAILED, Finding.Need.A_PERSON, node.end(), text.plus(part(node)));
    }
    return behind(node) ? delayed(node, Text.of("is waiting for a retry", "正在等待重试")) : null;
  }

  private @Nullable Finding running(Node node) {
    Usual usual = node.profile().usual();
    if (usual == null || node.start() == NONE) {
      return null;
    }
    long elapsed = now - node.start();
    long normal = normalDuration(node, usual);
    if (elapsed > rules.stuckAfter().in(plan.window(node))
        && elapsed > normal * (1 + rules.stuckOver())) {
      double expected = Math.max(1, normal);
      boolean unheardOf =
          elapsed > node.profile().longestRun()
              && elapsed / expected > model.overruns().longestUnaided(expected);
      Finding.Need need = unheardOf ? Finding.Need.A_LOOK : Finding.Need.TIME;
      return new Finding(
          node, Finding.Kind.STUCK, need, node.start(), ranFor(elapsed, normal).plus(part(node)));
    }
    boolean slow =
        elapsed > rules.delayedAfter().in(plan.window(node))
            && elapsed > normal * (1 + rules.delayedOver());
    if ((slow || node.failures() > 0) && behind(node)) {
      return delayed(
          node,
          slow
              ? ranFor(elapsed, normal)
              : Text.of(
                  "is on attempt {0}", "正在进行第 {0} 次尝试", requireNonNull(node.attempt()).number()));
    }
    return null;
  }

  private long normalDuration(Node node, Usual usual) {
    return meansOnly
        ? usual.duration()
        : Math.max(
            usual.duration(),
            Math.round(node.profile().duration(node.day(), model.load().ordinary())));
  }

  private static Text ranFor(long elapsed, long normal) {
    return Text.of(
        "has run for {0} against a usual {1}",
        "已运行 {0}，通常只需 {1}", Text.length(elapsed), Text.length(normal));
  }

  private boolean behind(Node node) {
    return node.usualEnd() != NONE
        && now - node.usualEnd() > rules.delayedBehind().in(plan.window(node));
  }

  private Finding delayed(Node node, Text doing) {
    Text text =
        Text.of(
            "{0}, {1} behind its usual end",
            "{0}，比通常的结束时间晚了 {1}", doing, Text.length(now - node.usualEnd()));
    return new Finding(
        node, Finding.Kind.DELAYED, Finding.Need.TIME, node.usualEnd(), text.plus(part(node)));
  }

  private @Nullable Finding waiting(Node node) {
    if (node.attempt() == null && !node.mustRunAgain() && plan.isOnlySupposed(node)) {
      return null;
    }
    if (node.mustRunAgain()) {
      Text text =
          Text.of(
              "ran before its upstream tasks had succeeded, and must run again",
              "在上游任务成功之前就运行过，需要重跑");
      return new Finding(node, Finding.Kind.FAILED, Finding.Need.A_PERSON, node.free(), text);
    }
    if (model.sensor(node.task()) && node.start() != NONE) {
      return sensing(node);
    }
    long late =
        now
            - Math.max(
                node.usualStart(), node.free() + (meansOnly ? 0 : node.profile().longWait()));
    if (late <= rules.startGrace().in(plan.window(node))) {
      return null;
    }
    // A task never seen to start may be waiting for a clock time that nobody has told us.
    boolean known = node.profile().runs() > 0 || node.gate() != NONE;
    Finding.Need need =
        !known
            ? Finding.Need.TIME
            : late > rules.neverStartingAfter().in(plan.window(node))
                ? Finding.Need.A_PERSON
                : late > rules.neverStartingAfter().in(plan.window(node)) / 2
                    ? Finding.Need.A_LOOK
                    : Finding.Need.TIME;
    Attempt attempt = node.attempt();
    Text state =
        attempt == null
            ? Text.of("has no run yet", "还没有运行实例")
            : attempt.state() == State.QUEUED
                ? Text.of("is still queued", "仍在排队")
                : Text.of("is still waiting", "仍在等待");
    Text person =
        need == Finding.Need.A_PERSON ? Text.of(", and needs a person", "，需要人工处理") : Text.EMPTY;
    if (model.arrives(node.task()) && attempt == null) {
      Text text =
          Text.of(
              "has not arrived, which it usually has by {0}{1}",
              "还没有到达，通常 {0} 前就会到{1}", Text.time(clock, now - late, now), person);
      return new Finding(node, Finding.Kind.NOT_STARTING, need, node.free(), text);
    }
    Text text =
        Text.of(
            "{0}, although free to start since {1}{2}",
            "{0}，而它从 {1} 起就可以开始了{2}", state, Text.time(clock, node.free(), now), person);
    return new Finding(node, Finding.Kind.NOT_STARTING, need, node.free(), text);
  }

  /**
   * A sensor whose upstream runs have all ended is waiting for something that is not in the graph.
   */
  private @Nullable Finding sensing(Node node) {
    long expected =
        Math.max(node.usualEnd(), Math.max(node.start(), node.free()) + node.profile().longWait());
    if (now - expected <= rules.stuckAfter().in(plan.window(node))) {
      return null;
    }
    Text text =
        Text.of(
            "is a sensor, and has waited {0} for something outside the graph",
            "是等待节点，已为依赖图之外的条件等待了 {0}", Text.length(now - node.start()));
    return new Finding(node, Finding.Kind.STUCK, Finding.Need.A_LOOK, expected, text);
  }

  private static Text part(Node node) {
    Attempt attempt = node.attempt();
    return attempt == null || attempt.part().isEmpty()
        ? Text.EMPTY
        : Text.of(" (part {0})", "（分片 {0}）", attempt.part());
  }
}
