package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Run;
import java.util.List;

/**
 * Counts the times that a run was started by its schedule or by a person. Automatic retries add
 * nothing.
 */
final class Tries {
  static final int NOT_STARTED = 1;

  /** A retry that begins sooner than this after a failure was not a person's. */
  private static final long SHORTEST_PAUSE = 2 * MINUTE;

  private Tries() {}

  /** {@link #NOT_STARTED}, and one more for each try. */
  static int of(Plan plan, PlanNode node) {
    Run run =
        node.attempt() == null
            ? null
            : plan.model().schedules().runs(node.task()).find(node.cycle());
    return NOT_STARTED
        + (run == null ? 0 : run.parts().stream().mapToInt(Tries::in).max().orElse(0));
  }

  private static int in(List<Attempt> attempts) {
    int tries = 0;
    Attempt before = null;
    for (Attempt attempt : attempts) {
      boolean ran =
          attempt.state().compareTo(AttemptState.QUEUED) > 0
              && (attempt.start() != NONE || attempt.state() == AttemptState.FAILED);
      if (ran) {
        boolean automatic =
            before != null
                && (before.state() == AttemptState.RETRYING
                    || attempt.opened() < before.ended() + SHORTEST_PAUSE);
        tries += automatic ? 0 : 1;
        before = attempt;
      }
    }
    return tries;
  }
}
