package dev.daybreak.core.forecast;

import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way of estimating the open occurrences of a plan. */
interface Estimator {
  Estimate estimate(PlannedOccurrence planned);

  /** The run whose trouble costs the occurrence most, or null if none stands out. */
  @Nullable Culprit culprit(PlannedOccurrence planned);

  /** The critical path, upstream first. */
  List<PlanNode> path(PlannedOccurrence planned);

  /**
   * The seconds from restarting some runs until an occurrence that waits for any of them has
   * landed.
   */
  long timeNeeded(PlannedOccurrence planned, List<PlanNode> restarted);

  /**
   * The {@code cost} is how much earlier the occurrence would land had the run behaved as usual.
   */
  record Culprit(PlanNode node, long cost) {}
}
