package dev.daybreak.core.finding;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.AttemptState;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says which runs a hold covers: its own or, once that has ended, the next ones; and those
 * downstream that were stopped because of it.
 */
final class HoldCoverage {
  /** A check may stop the tasks after it a little before it reports its hold. */
  private static final long EARLIEST_KILL = 5 * MINUTE;

  private HoldCoverage() {}

  static Conditions.@Nullable ActiveHold covering(PlanNode node, Plan plan, Conditions conditions) {
    for (Conditions.ActiveHold hold : conditions.holds()) {
      boolean own = hold.run().equals(plan.key(node));
      // After a rejection, what has stopped is a failure like any other, and a new attempt starts
      // afresh.
      boolean covers =
          !hold.rejectedBy().isEmpty()
              ? follows(hold, node, plan)
                  || (own
                      && node.phase() == RunPhase.RUNNING
                      && node.start() <= hold.since() + Conditions.ActiveHold.SKEW)
              : own
                  || follows(hold, node, plan)
                  || (node.phase() == RunPhase.STOPPED && stoppedBy(hold, node, plan));
      if (covers) {
        return hold;
      }
    }
    return null;
  }

  private static boolean follows(Conditions.ActiveHold hold, PlanNode node, Plan plan) {
    return (node.phase() == RunPhase.WAITING || node.phase() == RunPhase.RUNNING)
        && Arrays.stream(node.inputs())
            .anyMatch(
                input ->
                    input.finished()
                        && input.end() <= hold.since() + Conditions.ActiveHold.SKEW
                        && hold.run().equals(plan.key(input)));
  }

  /**
   * Whether the hold stopped this run. Some schedulers report a kill as a failure, so a failure
   * counts too if the hold's check stops tasks itself.
   */
  private static boolean stoppedBy(Conditions.ActiveHold hold, PlanNode node, Plan plan) {
    int held = plan.model().graph().id(hold.run().task());
    AttemptState state = requireNonNull(node.attempt()).state();
    return held >= 0
        && (state == AttemptState.KILLED || (state == AttemptState.FAILED && hold.stopsTasks()))
        && node.end() >= hold.since() - EARLIEST_KILL
        && Math.abs(node.cycle() - hold.run().cycle().second()) < DAY
        && plan.model().graph().ancestry(List.of(plan.name(node))).get(held);
  }
}
