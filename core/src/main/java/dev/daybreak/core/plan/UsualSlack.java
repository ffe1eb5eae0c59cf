package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.model.UsualTimes;
import dev.daybreak.core.time.Times;
import java.util.Arrays;

/**
 * How much later than usual a run can end before its occurrence is late, if all after it runs as
 * usual.
 */
public final class UsualSlack {
  private UsualSlack() {}

  /**
   * The slack in seconds, for a plan from {@link Plan#explaining}. {@link Times#NONE} if the task
   * is not in it or has no usual times.
   */
  public static long usual(Plan plan, int task) {
    long[] latestEnd = new long[plan.nodes().size()];
    Arrays.fill(latestEnd, Long.MAX_VALUE);
    PlannedOccurrence planned = plan.occurrences().get(0);
    planned.targets().forEach(target -> latestEnd[target.index()] = planned.occurrence().due());
    long slack = Long.MAX_VALUE;
    for (int i = latestEnd.length - 1; i >= 0; i--) {
      PlanNode node = plan.nodes().get(i);
      UsualTimes usual = node.profile().usual();
      if (latestEnd[i] == Long.MAX_VALUE) {
        continue;
      }
      slack =
          node.task() == task && usual != null
              ? Math.min(slack, latestEnd[i] - node.usualEnd())
              : slack;
      long needed =
          node.profile().usualWait()
              + (usual == null || plan.model().sensor(node.task()) ? 0 : usual.duration());
      for (PlanNode input : node.inputs()) {
        latestEnd[input.index()] = Math.min(latestEnd[input.index()], latestEnd[i] - needed);
      }
    }
    return slack == Long.MAX_VALUE ? NONE : slack;
  }
}
