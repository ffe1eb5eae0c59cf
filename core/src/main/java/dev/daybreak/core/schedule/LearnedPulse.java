package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.Shift;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Learns a task's expected cycles from the cycles that it has had. */
final class LearnedPulse {
  private static final long WIDEST_TOLERANCE = 2 * HOUR;
  private static final int RECENT_DAYS = 7;

  private LearnedPulse() {}

  /**
   * Returns null if the cycles follow no pattern.
   *
   * @param cycles ascending, at least one
   * @param presumeDaily whether to take the task as daily when one date is all there is to go on
   */
  static @Nullable Pulse of(long[] cycles, boolean dated, WallClock clock, boolean presumeDaily) {
    long[] days = new long[cycles.length];
    int count = 0;
    for (long cycle : cycles) {
      long day = dated ? Times.day(cycle) : clock.day(cycle);
      if (count == 0 || days[count - 1] != day) {
        days[count++] = day;
      }
    }
    days = Arrays.copyOf(days, count);
    DayPattern pattern = count > 1 ? DayPattern.learn(days) : null;
    if (pattern == null && presumeDaily && count < 3) {
      pattern = DayPattern.DAILY;
    }
    if (!dated
        && cycles.length > 2
        && (cycles.length > 1.5 * count || medianGap(cycles) < 18 * HOUR)) {
      return severalADay(cycles, count == 1 ? DayPattern.DAILY : pattern, clock);
    }
    if (pattern == null) {
      return null;
    }
    if (dated) {
      return pattern.equals(DayPattern.DAILY)
          ? Pulse.DAILY
          : Pulse.ofDates(pattern.days(), pattern.description());
    }
    return onceADay(cycles, pattern, clock);
  }

  private static Pulse onceADay(long[] cycles, DayPattern pattern, WallClock clock) {
    int last = clockOf(cycles[cycles.length - 1], clock);
    // One stray cycle does not move the schedule; two in a row do.
    if (cycles.length > 2) {
      int before = clockOf(cycles[cycles.length - 2], clock);
      boolean settled =
          Math.abs(before - clockOf(cycles[cycles.length - 3], clock)) <= WIDEST_TOLERANCE;
      last = settled && Math.abs(last - before) > WIDEST_TOLERANCE ? before : last;
    }
    return new Pulse(
        Beat.onDays(pattern.days(), new int[] {last}, clock),
        WIDEST_TOLERANCE,
        last,
        pattern.description());
  }

  private static @Nullable Pulse severalADay(
      long[] cycles, @Nullable DayPattern pattern, WallClock clock) {
    if (pattern == null) {
      return null;
    }
    long last = cycles[cycles.length - 1];
    long[] recent =
        Arrays.stream(cycles).filter(cycle -> cycle > last - RECENT_DAYS * DAY).toArray();
    long step = Math.round(medianGap(recent.length > 2 ? recent : cycles) / MINUTE) * MINUTE;
    int[] clocks = repeatedClocks(recent, clock);
    boolean fullDay = step > 0 && clocks.length * step >= DAY;
    boolean tooShortToTell =
        last - recent[0] < 2 * DAY || (step > 0 && DAY % step != 0 && clocks.length < 2);
    if (step > 0
        && pattern.equals(DayPattern.DAILY)
        && (fullDay || tooShortToTell)
        && onGrid(recent, step)) {
      return new Pulse(
          new Beat.Interval(last, step),
          Math.min(WIDEST_TOLERANCE, (step - 1) / 2),
          -1,
          "every " + Shift.describe(step));
    }
    if (clocks.length < 2) {
      return null;
    }
    long closest = DAY - clocks[clocks.length - 1] + clocks[0];
    for (int i = 1; i < clocks.length; i++) {
      closest = Math.min(closest, clocks[i] - clocks[i - 1]);
    }
    return new Pulse(
        Beat.onDays(pattern.days(), clocks, clock),
        Math.min(WIDEST_TOLERANCE, (closest - 1) / 2),
        -1,
        clocks.length + " times a day, " + pattern.description());
  }

  /** The minutes of the day that had a cycle on at least half of the days. */
  private static int[] repeatedClocks(long[] cycles, WallClock clock) {
    int[] counts = new int[24 * 60];
    int most = 0;
    for (long cycle : cycles) {
      most = Math.max(most, ++counts[clockOf(cycle, clock) / 60]);
    }
    int needed = Math.max(2, (most + 1) / 2);
    return IntStream.range(0, counts.length)
        .filter(minute -> counts[minute] >= needed)
        .map(minute -> minute * 60)
        .toArray();
  }

  private static boolean onGrid(long[] cycles, long step) {
    int even = 0;
    for (int i = 1; i < cycles.length; i++) {
      even += Math.abs(cycles[i] - cycles[i - 1] - step) <= step / 10 ? 1 : 0;
    }
    return even >= 0.7 * (cycles.length - 1);
  }

  private static double medianGap(long[] cycles) {
    double[] gaps = new double[cycles.length - 1];
    Arrays.setAll(gaps, i -> (double) (cycles[i + 1] - cycles[i]));
    return Quantiles.median(gaps);
  }

  private static int clockOf(long instant, WallClock clock) {
    return (int) Math.floorMod(clock.wall(instant), DAY);
  }
}
