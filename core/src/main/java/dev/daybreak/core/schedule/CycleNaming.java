package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;

/**
 * How a scheduler names a cycle after its firing.
 *
 * @param dated whether names are dates
 * @param previous whether a cycle is named for the firing before, as Airflow's data intervals are
 * @param lag the wall-clock seconds by which a name lies before its firing; whole days for dates
 */
record CycleNaming(boolean dated, boolean previous, long lag) {
  /** A run that starts within this of a time was started for that time. */
  static final long PROMPT = 10 * MINUTE;

  /** The naming that one run shows, if it was fired at a given time. */
  static CycleNaming shownBy(FirstRun run, long firing, FiringPattern pattern, WallClock clock) {
    long before = pattern.times().before(firing);
    if (run.cycle().dated()) {
      long days = clock.day(firing) - Times.day(run.name());
      // A date one day back fits both namings. Prefer the fixed one-day lag, which is more common.
      boolean previous = days > 1 && before != NONE && clock.day(before) == Times.day(run.name());
      return new CycleNaming(true, previous, previous ? 0 : days * DAY);
    }
    if (run.name() == firing || run.name() == before) {
      return new CycleNaming(false, run.name() == before, 0);
    }
    // Only after a gap, such as a weekend, does the firing before differ from one step before.
    long afterName = before == NONE ? 0 : clock.wall(before) - clock.wall(run.name());
    if (before != NONE
        && firing - before >= 2 * pattern.step()
        && Math.abs(afterName) < pattern.step() / 4) {
      return new CycleNaming(false, true, afterName);
    }
    // A run that did not start at this firing was started by an older schedule, or by a trigger.
    long age = clock.wall(run.opened()) - clock.wall(run.name()) + MINUTE;
    if (Math.floorMod(age, pattern.step()) >= Math.min(PROMPT, pattern.step() / 4)) {
      return new CycleNaming(false, false, clock.wall(firing) - clock.wall(run.name()));
    }
    long steps = Math.floorDiv(age, pattern.step());
    return new CycleNaming(false, steps == 1, steps == 1 ? 0 : steps * pattern.step());
  }

  /** The name of a firing's cycle. */
  long cycle(long firing, Recurrence times, WallClock clock) {
    long before = previous ? times.before(firing) : NONE;
    long named = before == NONE ? firing : before;
    return dated
        ? clock.day(named) * DAY - lag
        : lag == 0 ? named : clock.instant(clock.wall(named) - lag);
  }

  /** When a cycle fires, judged by its name alone. The result may not be a time in the pattern. */
  long firing(long cycle, FiringPattern pattern, WallClock clock) {
    Recurrence times = pattern.times();
    long named;
    if (dated) {
      long midnight = clock.instant(cycle + lag);
      long next = times.after(midnight - 1);
      named =
          next == NONE
              ? midnight
              : clock.day(next) == Times.day(cycle + lag)
                  ? next
                  : clock.instant(cycle + lag + Math.floorMod(clock.wall(next), DAY));
    } else {
      named = lag == 0 ? cycle : clock.instant(clock.wall(cycle) + lag);
    }
    long following = previous ? times.after(named + pattern.step() / 2) : NONE;
    return following == NONE ? named : following;
  }
}
