package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.Recoveries;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Trigger;
import java.util.Arrays;

/** How the runs inside another task, such as the models of a dbt build, depend on that host. */
record InnerRuns(Model model) {
  /**
   * Whether a run failed inside a task that is being run again, or that its scheduler is going to
   * retry.
   */
  boolean hostWillRepeat(PlanNode node) {
    int host = model.graph().host(node.task);
    Run run = model.schedules().runs(host).find(node.cycle);
    Attempt outer = run == null ? null : run.current();
    Attempt inner = node.attempt;
    if (inner == null || outer == null || inner.state().finished()) {
      return false;
    }
    if (outer.state().ended()) {
      return outer.state().failure() && model.recoveries().willRetry(host, outer);
    }
    return inner.state().failure()
        && (outer.start() == NONE
            || outer.start() > inner.ended()
            || (outer.trigger() == Trigger.SCHEDULED
                && model.recoveries().prospectAfter(host, outer.number())
                    != Recoveries.Prospect.REPAIR));
  }

  /**
   * A run that is stopped by a failure inside the host waits for that repair, so that the failure
   * gets the blame.
   */
  void awaitHost(PlanNode node) {
    int host = model.graph().host(node.task);
    if (Arrays.stream(node.inputs)
        .anyMatch(
            input -> input.task != host && input.blockedByStoppedRun && !input.comesWithHost)) {
      node.inputs = UpstreamWaits.filter(node.inputs, input -> input.task != host);
    }
    node.comesWithHost =
        Arrays.stream(node.inputs).anyMatch(input -> input.task == host && !input.finished());
    node.notBefore = node.comesWithHost ? NONE : node.notBefore;
  }
}
