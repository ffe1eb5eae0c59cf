package dev.daybreak.core.forecast;

import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way of estimating the open nights of a plan. */
interface Estimator {
  Estimate estimate(PlannedOccurrence planned);

  /** The run whose trouble costs the night most, or null if none stands out. */
  @Nullable Culprit culprit(PlannedOccurrence planned);

  /** Upstream first. */
  List<PlanNode> path(PlannedOccurrence planned);

  /** The seconds from restarting some runs until a night that waits for any of them has landed. */
  long timeNeeded(PlannedOccurrence planned, List<PlanNode> restarted);

  /** The {@code cost} is how much earlier the night would land had the run behaved as usual. */
  record Culprit(PlanNode node, long cost) {}
}
