package dev.daybreak.watch.port.store;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.run.RunKey;

/**
 * A data check's request for approval.
 *
 * @param stopsTasks whether the check stops the tasks after it, which an approval then reruns
 * @param by who decided it
 * @param until when its check stops waiting
 */
public record Hold(
    String id,
    String name,
    RunKey run,
    String summary,
    boolean stopsTasks,
    long since,
    HoldState stage,
    String by,
    long decidedAt,
    long until) {

  /**
   * After an approval, its runs have this long to be seen going on before they count as stopped.
   */
  public static final long GRACE = 5 * MINUTE;

  public static final long LONGEST_OPEN = 3 * DAY;

  /** Where it stands. */
  public enum HoldState {
    OPEN,
    APPROVED,
    REJECTED,
    /**
     * It ended without a decision, because its check stopped waiting or its task finished or was
     * rerun.
     */
    LAPSED
  }

  /** Whether it still explains why its runs are not going on. */
  public boolean isActive(long now) {
    return stage == HoldState.OPEN
        || (stage == HoldState.APPROVED && now - decidedAt < GRACE)
        || (stage == HoldState.REJECTED && now - decidedAt < DAY);
  }

  public Hold decided(HoldState outcome, String who, long now) {
    return new Hold(id, name, run, summary, stopsTasks, since, outcome, who, now, until);
  }

  public String incident() {
    return "hold-" + id;
  }

  public Conditions.ActiveHold condition() {
    return new Conditions.ActiveHold(
        id,
        name,
        run,
        since,
        stage == HoldState.OPEN,
        stage == HoldState.REJECTED ? by : "",
        stopsTasks);
  }
}
