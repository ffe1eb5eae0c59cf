package dev.daybreak.core.statistics;

import static dev.daybreak.core.time.Times.MINUTE;

import java.util.Arrays;

/** Reads a series of start times, in seconds after some clock time. */
public final class StartTimes {
  private static final long LEAST_MOVE = 10 * MINUTE;
  private static final int NIGHTS_TO_MOVE = 3;

  private StartTimes() {}

  /**
   * Whether the newest starts are close together. A spell of bad days, each late by a different
   * amount, is no new start time.
   */
  public static boolean hasSettled(double[] starts) {
    if (starts.length < 2 * NIGHTS_TO_MOVE) {
      return false;
    }
    double[] newest =
        Quantiles.sorted(Arrays.copyOfRange(starts, starts.length - NIGHTS_TO_MOVE, starts.length));
    return newest[NIGHTS_TO_MOVE - 1] - newest[0]
        <= Math.max(LEAST_MOVE, Quantiles.stepNoise(starts));
  }

  /**
   * The index of the first run after the last lasting change of start time, or 0. A change needs
   * three runs in a row that differ from the recent starts.
   */
  public static int lastMove(double[] starts) {
    int count = starts.length;
    if (count < 2 * NIGHTS_TO_MOVE) {
      return 0;
    }
    double tolerance = Math.max(LEAST_MOVE, 4 * Quantiles.stepNoise(starts));
    double today = Quantiles.median(starts, count - NIGHTS_TO_MOVE, count);
    int different = 0;
    for (int i = count - 1; i >= 0; i--) {
      different = Math.abs(starts[i] - today) > tolerance ? different + 1 : 0;
      if (different == NIGHTS_TO_MOVE) {
        return i + NIGHTS_TO_MOVE;
      }
    }
    return 0;
  }
}
