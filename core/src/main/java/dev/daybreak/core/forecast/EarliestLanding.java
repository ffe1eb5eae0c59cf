package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.InputLinks;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;

/**
 * The earliest landing that the unfinished runs allow, if each is fast and none has to wait. Start
 * times that were only learned are ignored, since a task may always start earlier than it has.
 */
final class EarliestLanding {
  private final Plan plan;

  /**
   * Seconds from now; infinite after a run that has failed, whose repair only the sampler knows
   * about.
   */
  private final double[] ends;

  EarliestLanding(Plan plan) {
    this.plan = plan;
    ends = new double[plan.nodes().size()];
  }

  /**
   * Runs must be added upstream first. The {@code expected} duration and the time when its pool has
   * a {@code slotFree} are in seconds.
   */
  void add(PlanNode node, double expected, double slotFree) {
    boolean learned = plan.model().hasLearnedEarliestStart(node.task());
    double start =
        Math.max(
            slotFree,
            node.notBefore() == NONE || learned ? 0 : (double) (node.notBefore() - plan.now()));
    double inputs = node.firstIsEnough() ? Double.POSITIVE_INFINITY : 0;
    InputLinks waits = plan.waits();
    for (int link = waits.first(node.index()); link < waits.first(node.index() + 1); link++) {
      inputs =
          node.firstIsEnough()
              ? Math.min(inputs, ends[waits.input(link)])
              : Math.max(inputs, ends[waits.input(link)]);
    }
    double fast = Math.min(expected, (double) node.profile().p10Duration());
    ends[node.index()] =
        switch (node.phase()) {
          case WAITING -> Math.max(start, inputs) + fast;
          case RUNNING ->
              Math.max(
                  RunSampler.FASTEST_BACKLOG * node.backlog(),
                  fast - (node.start() == NONE ? 0 : plan.now() - node.start()));
          case RETRYING, STOPPED -> Double.POSITIVE_INFINITY;
          case FINISHED -> 0;
        };
  }

  /** Adds a run whose earliest end is known some other way. */
  void add(PlanNode node, double end) {
    ends[node.index()] = end;
  }

  /** In seconds from now. */
  double of(PlannedOccurrence planned) {
    return planned.targets().stream().mapToDouble(target -> ends[target.index()]).max().orElse(0);
  }
}
