package dev.daybreak.core.time;

/** Instants and lengths of time are whole seconds in a {@code long} throughout the core. */
public final class Times {
  /** A time that has not happened or is not known. It sorts before every real time. */
  public static final long NONE = Long.MIN_VALUE;

  public static final long MINUTE = 60;
  public static final long HOUR = 3600;
  public static final long DAY = 86_400;

  private Times() {}

  /** The earlier of two times, of which either may be {@link #NONE}. */
  public static long earlier(long one, long other) {
    return one == NONE || other == NONE ? Math.max(one, other) : Math.min(one, other);
  }

  /** The epoch day that a wall-clock second falls on. */
  public static long day(long wallSecond) {
    return Math.floorDiv(wallSecond, DAY);
  }

  /** 0 for Monday to 6 for Sunday. */
  public static int weekday(long epochDay) {
    return Math.floorMod(epochDay + 3, 7);
  }
}
