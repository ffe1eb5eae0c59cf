package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.time.WallClock;
import java.time.ZoneOffset;
import java.util.function.LongPredicate;

/**
 * The cycles that a task is expected in.
 *
 * @param tolerance how far from an expected cycle a run may be and still stand for it; learned
 *     clock times need this, since the scheduler may keep another zone's summer time
 * @param clock the time of day of a timed cycle that comes once a day at most, else -1
 */
record Pulse(Beat beat, long tolerance, int clock, String description) {
  private static final WallClock DATES = WallClock.of(ZoneOffset.UTC);

  static final Pulse DAILY = new Pulse(new Beat.Interval(0, DAY), 0, -1, "daily");

  static Pulse ofDates(LongPredicate days, String description) {
    return new Pulse(Beat.onDays(days, new int[] {0}, DATES), 0, -1, description);
  }
}
