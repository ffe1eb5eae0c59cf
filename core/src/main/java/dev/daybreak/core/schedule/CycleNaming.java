package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;

/**
 * How a scheduler names a cycle after its firing.
 *
 * @param dated whether names are dates
 * @param previous whether a cycle is named for the firing before, as Airflow's data intervals are
 * @param lag the seconds from a name, or a date's midnight, to the firing that it is named for
 */
public record CycleNaming(boolean dated, boolean previous, long lag) {
  /** The naming of one run that was fired at a known time. */
  static CycleNaming shownBy(Cycle cycle, long firing, Recurrence times, WallClock clock) {
    return !cycle.dated() && times.before(firing) == cycle.second()
        ? new CycleNaming(false, true, 0)
        : new CycleNaming(cycle.dated(), false, age(cycle, firing, clock));
  }

  /**
   * The seconds from a name to an instant: on the wall clock, unless they are less than an hour
   * apart.
   */
  static long age(Cycle cycle, long instant, WallClock clock) {
    long name = cycle.second();
    return cycle.dated()
        ? clock.wall(instant) - name
        : Math.abs(instant - name) < HOUR ? instant - name : clock.wall(instant) - clock.wall(name);
  }

  private long plus(long instant, long seconds, WallClock clock) {
    return Math.abs(lag) < HOUR ? instant + seconds : clock.instant(clock.wall(instant) + seconds);
  }

  /** The name of a firing's cycle. */
  long cycle(long firing, Recurrence times, WallClock clock) {
    long before = previous ? times.before(firing) : NONE;
    long named = before == NONE ? firing : before;
    return dated ? (clock.day(named) - Times.day(lag)) * DAY : plus(named, -lag, clock);
  }

  /** When a cycle fires, judged by its name alone. The result may not be one of the times. */
  long firing(long cycle, Recurrence times, WallClock clock) {
    long named = dated ? clock.instant(cycle + lag) : plus(cycle, lag, clock);
    if (dated) {
      long first = times.after(clock.instant(clock.day(named) * DAY) - 1);
      named = first != NONE && clock.day(first) == clock.day(named) ? first : named;
    }
    long nearest = previous && !dated ? times.nearest(named) : NONE;
    long following =
        !previous
            ? NONE
            : times.after(nearest > named && nearest - named < 6 * HOUR ? nearest : named);
    return following == NONE ? named : following;
  }
}
