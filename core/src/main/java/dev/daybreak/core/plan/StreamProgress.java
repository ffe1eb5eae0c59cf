package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

/**
 * How a streaming task's job is getting on, which is enough to forecast its runs without history.
 * Times are seconds.
 *
 * @param watermark {@link Times#NONE} if it has none yet
 * @param lag how far that is behind the clock or, if there is none, how long the job has run
 * @param speed how far the watermark moves in a second
 * @param checkpointInterval 0 if it takes no checkpoints
 * @param checkpointsStalled how long none has completed, if they have stalled; otherwise 0
 * @param troubled whether its diagnosis shows trouble
 */
public record StreamProgress(
    long watermark,
    long lag,
    double speed,
    long checkpointInterval,
    long checkpointsStalled,
    boolean troubled) {
  /** Trouble is as likely as not to go on for this many times as long as it has lasted. */
  private static final double PERSISTENCE = 4;

  /** A measured speed may be off by this share. */
  private static final double SPEED_DOUBT = 0.1;

  /** How long it has been in trouble. */
  public long behind() {
    return Math.max(lag, checkpointsStalled);
  }

  /**
   * The seconds until a cycle's run ends, at a quantile. The watermark keeps its speed for a while,
   * and then moves with the clock.
   */
  public double remaining(long cycle, long now, double quantile) {
    double odds = PERSISTENCE * quantile / (1.001 - quantile);
    double gap = watermark == NONE ? Math.max(1, cycle - now) : Math.max(0, cycle - watermark);
    double pace = speed * (1 + SPEED_DOUBT * (1 - 2 * quantile));
    double lasts = Math.max(0, lag) * odds;
    double reached = gap == 0 ? 0 : gap <= pace * lasts ? gap / pace : lasts + gap - pace * lasts;
    return Math.min(
        7 * DAY,
        Math.max(
            Math.max(reached, (double) (cycle - now)) + checkpointInterval * (0.5 + quantile),
            checkpointsStalled * odds));
  }
}
