package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import java.util.Arrays;

/** Says how far a run has got, from its rows and from its inputs. */
record RunPhases(Model model, long now) {
  /**
   * A branch that leaves no row is given this long beyond its usual wait to show that it was taken.
   */
  private static final long BRANCH_GRACE = MINUTE;

  /** Also sets the times of the node that follow from its phase. */
  RunPhase of(PlanNode node) {
    Attempt attempt = node.attempt;
    if (attempt == null
        || attempt.state() == AttemptState.FAILED
        || attempt.state() == AttemptState.KILLED) {
      node.end = backfillStandsIn(node);
      if (attempt == null || node.end != NONE) {
        return node.end == NONE ? RunPhase.WAITING : RunPhase.FINISHED;
      }
    }
    if (attempt.state().ended() || attempt.state() == AttemptState.PAUSED) {
      node.end = attempt.ended();
      if (node.end == NONE && (node.waitsOn.length > 0 || node.free() > now)) {
        // A row without times is dated by the end of its upstream runs. Until they end, treat it as
        // waiting.
        node.attempt = null;
        return RunPhase.WAITING;
      }
      node.end =
          node.end != NONE
              ? node.end
              : node.free() != NONE ? node.free() : Math.min(now, node.origin);
    }
    return switch (attempt.state()) {
      case WAITING, QUEUED -> {
        // A run that was cleared or queued again has been able to start only since then.
        if (attempt.number() > 1 || node.firstStart() != NONE) {
          node.inputsEnded = Math.max(node.inputsEnded, Math.max(attempt.opened(), lastEnd(node)));
        }
        yield RunPhase.WAITING;
      }
      case RUNNING -> model.sensor(node.task) ? RunPhase.WAITING : RunPhase.RUNNING;
      case RETRYING, FAILED ->
          model.recoveries().willRetry(node.task, attempt) ? RunPhase.RETRYING : RunPhase.STOPPED;
      case PAUSED, KILLED -> RunPhase.STOPPED;
      case SUCCESS, SKIPPED -> RunPhase.FINISHED;
    };
  }

  private static long lastEnd(PlanNode node) {
    return requireNonNull(node.run).rows().stream()
        .filter(row -> row.state().ended() && row.trigger() != Trigger.BACKFILL)
        .mapToLong(Attempt::ended)
        .max()
        .orElse(NONE);
  }

  /**
   * When a backfill succeeded in place of a failed or missing run, or NONE. A backfill cannot meet
   * a deadline itself, but the scheduler lets downstream runs go on after it.
   */
  long backfillStandsIn(PlanNode node) {
    if (node.run == null || node.view.ignoresBackfill()) {
      return NONE;
    }
    long backfilled = node.run.backfilled();
    long tooEarly =
        node.attempt != null
            ? node.attempt.ended()
            : Math.max(model.notBefore(node.task, node.cycle), model.origin(node.task, node.cycle));
    return backfilled > tooEarly ? backfilled : NONE;
  }

  /**
   * Whether a run with no row is on a branch that was not taken: all its inputs are, or a sibling
   * task has begun and its own time to start has passed.
   */
  boolean isUntaken(PlanNode node) {
    if (node.run != null || node.waitsOn.length > 0 || !model.edges().silentBranch(node.task)) {
      return false;
    }
    return (node.inputs.length > 0 && Arrays.stream(node.inputs).allMatch(input -> input.untaken))
        || (node.free() != NONE
            && now > node.free() + node.profile.longWait() + BRANCH_GRACE
            && model.edges().siblingBegan(node.task, node.cycle));
  }
}
