package dev.daybreak.core.diagnosis;

import static dev.daybreak.core.time.Times.MINUTE;

import org.jspecify.annotations.Nullable;

/**
 * What a streaming job shows besides how its time is spent. Lengths of time are seconds.
 *
 * @param watermark null if the job has no event time, or is not running
 * @param checkpoints null if it takes none
 * @param lateRecords how many its operators have dropped since they started
 */
public record StreamFigures(
    @Nullable Watermark watermark,
    @Nullable JobCheckpoints checkpoints,
    Failures failures,
    long restarts,
    long lateRecords) {
  /**
   * The event time that every sink has reached.
   *
   * @param at in epoch seconds; {@link Times#NONE} if a sink has none yet
   * @param lag how far it is behind the clock or, if there is none, how long the job has run
   * @param speed how far it has moved in each second of the last {@code measuredOver}
   * @param origin the source's subtask that it comes from, or null
   */
  public record Watermark(
      long at, long lag, double speed, double measuredOver, @Nullable WatermarkOrigin origin) {
    /** Two clocks may differ by this much. */
    private static final long FURTHEST_AHEAD = 10 * MINUTE;

    /** Whether a lag shows a wrong timestamp, behind which all right ones count as late. */
    public static boolean isAhead(long lag) {
      return lag < -FURTHEST_AHEAD;
    }
  }

  /** The subtask of a source, or of the operator that assigns watermarks. */
  public record WatermarkOrigin(String vertexId, String name, int subtask) {}

  /**
   * A job's periodic checkpoints.
   *
   * @param age since the last completed one began, or else since the job did
   * @param failedSince how many have failed since then, as far as the job remembers
   * @param error of the last that failed, or empty
   */
  public record JobCheckpoints(long interval, long age, long failedSince, String error) {
    private static final long USUAL_TIMEOUT = 10 * MINUTE;

    public boolean stalled() {
      return age > 3 * interval && (failedSince > 0 || age > USUAL_TIMEOUT);
    }
  }

  /**
   * The failures of the last {@link #REMEMBERED}.
   *
   * @param exception of the newest, or empty
   */
  public record Failures(int count, long oldestAge, long newestAge, String exception) {
    public static final long REMEMBERED = 15 * MINUTE;
    public static final int FEWEST_IN_A_LOOP = 3;

    /** A loop is over once the job has run three times as long as it did between failures. */
    public boolean looping() {
      return count >= FEWEST_IN_A_LOOP
          && newestAge <= Math.max(MINUTE, 3 * (oldestAge - newestAge) / (count - 1));
    }
  }
}
