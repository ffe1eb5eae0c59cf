package dev.daybreak.core.settings;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

/**
 * A length of time in the paging rules. Its default suits a daily report, and shrinks for a
 * deadline with a short window.
 *
 * @param stated whether the user set it, in which case it never shrinks
 */
public record Threshold(long seconds, boolean stated) {
  /** Defaults shrink in proportion for a window that is shorter than this. */
  private static final long FULL_WINDOW = 4 * HOUR;

  public static Threshold byDefault(long seconds) {
    return new Threshold(seconds, false);
  }

  public static Threshold of(long seconds) {
    return new Threshold(seconds, true);
  }

  /** The threshold in seconds for a deadline with the given {@link Deadline#window}. */
  public long in(long window) {
    return stated || window >= FULL_WINDOW
        ? seconds
        : Math.max(Math.min(seconds, MINUTE), seconds * window / FULL_WINDOW);
  }
}
