package dev.daybreak.watch.outcome;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Trigger;
import java.util.List;

/** Tells a landing that a person brought about from one that came by itself. */
public final class Repairs {
  private Repairs() {}

  /**
   * Whether a run that led up to the landing was started by hand, or again after failing for good.
   */
  public static boolean wereNeeded(Model model, Occurrence occurrence, long until) {
    Plan plan = Plan.explaining(model, occurrence, until);

    long landed = plan.occurrences().get(0).landed();
    for (PlanNode node : plan.nodes()) {
      Run run = model.schedules().runs(node.task()).find(node.cycle());
      for (Attempt row : run == null ? List.<Attempt>of() : run.rows()) {
        boolean stopped =
            row.state().failure()
                && row.trigger() != Trigger.BACKFILL
                && !model.recoveries().willRetry(node.task(), row);
        if ((stopped || row.trigger() == Trigger.MANUAL) && row.opened() <= landed) {
          return true;
        }
      }
    }
    return false;
  }
}
