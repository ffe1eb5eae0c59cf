package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.time.Shift;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * Joins a stated schedule to history. The schedule says when the task fires; only history can say
 * how the cycles are named: for the firing, for the day before, or for the firing before.
 */
final class StatedRhythm {
  private static final long EARLY_START = 2 * MINUTE;
  private static final int RUNS_READ = 12;
  private static final int LONGEST_LAG = 48;

  private final Schedule schedule;
  private final WallClock clock;
  private final long[] cycles;
  private final List<Run> started = new ArrayList<>();
  private final Beat firings;

  StatedRhythm(Schedule schedule, WallClock clock, TaskRuns runs, long[] cycles, boolean dated) {
    this.schedule = schedule;
    this.clock = clock;
    this.cycles = cycles;
    for (int i = runs.size() - 1; i >= 0 && started.size() < RUNS_READ; i--) {
      if (runs.get(i).scheduled() && runs.get(i).firstStart() != NONE && !runs.caughtUp(i)) {
        started.add(runs.get(i));
      }
    }
    if (schedule instanceof Schedule.Cron cron) {
      firings = new Beat.Wall(cron, clock);
    } else if (schedule instanceof Schedule.Every every) {
      long phase = dated || cycles.length == 0 ? clock.instant(0) : cycles[cycles.length - 1];
      firings = new Beat.Interval(phase, every.seconds());
    } else {
      firings = Beat.onDays(day -> true, new int[] {((Schedule.At) schedule).clock()}, clock);
    }
  }

  static boolean severalADay(Schedule schedule, long today) {
    if (schedule instanceof Schedule.Cron cron) {
      return LongStream.range(today, today + 31).anyMatch(day -> cron.clocksOn(day).length > 1);
    }
    return schedule instanceof Schedule.Every every && every.seconds() < DAY;
  }

  /** For cycles that are dates. Without history of its own, it names them as other tasks do. */
  TaskSchedule dated(int commonLag) {
    Pulse learned = cycles.length == 0 ? null : LearnedPulse.of(cycles, true, clock, true);
    if (schedule instanceof Schedule.Every every) {
      long step = Math.max(1, Math.round(every.seconds() / (double) DAY)) * DAY;
      Beat dates = new Beat.Interval(cycles.length == 0 ? 0 : cycles[cycles.length - 1], step);
      return new TaskSchedule(
          clock,
          true,
          new Pulse(dates, 0, -1, "every " + Shift.describe(step)),
          null,
          cycles.length);
    }
    long lag = lag(commonLag, run -> daysToFiring(run));
    if (schedule instanceof Schedule.At at) {
      Pulse pulse = learned == null ? Pulse.DAILY : learned;
      return new TaskSchedule(
          clock,
          true,
          pulse,
          cycle -> clock.instant(cycle + lag * DAY + at.clock()),
          cycles.length);
    }
    Schedule.Cron cron = (Schedule.Cron) schedule;
    boolean namedForFiringBefore = lag > 0 && datesFired(cron, 0) > datesFired(cron, lag);
    long cycleLag = namedForFiringBefore ? 0 : lag;
    long releaseLag = namedForFiringBefore ? 1 : lag;
    Pulse pulse = Pulse.ofDates(day -> cron.clocksOn(day + cycleLag).length > 0, "as scheduled");
    return new TaskSchedule(
        clock,
        true,
        pulse,
        cycle -> firings.after(clock.instant(cycle + releaseLag * DAY) - 1),
        cycles.length);
  }

  /** For cycles that have a time. */
  TaskSchedule timed(long today) {
    long[] recent = Arrays.copyOfRange(cycles, Math.max(0, cycles.length - 3), cycles.length);
    boolean onFirings =
        recent.length == 0
            || Arrays.stream(recent).anyMatch(cycle -> firings.atOrBefore(cycle) == cycle);
    // Cycles that are neither firings nor midnights were the firings of an earlier schedule.
    boolean moved =
        schedule instanceof Schedule.Cron && Arrays.stream(cycles).anyMatch(this::stale);
    onFirings |= moved && stale(cycles[cycles.length - 1]);
    Pulse learned = cycles.length == 0 ? null : LearnedPulse.of(cycles, false, clock, true);
    Pulse pulse = learned;
    if (learned == null || (onFirings && !(schedule instanceof Schedule.At))) {
      long firing = firings.after(clock.instant(today * DAY) - 1);
      int once =
          firing == NONE || severalADay(schedule, today)
              ? -1
              : (int) Math.floorMod(clock.wall(firing), DAY);
      pulse =
          onFirings
              ? new Pulse(firings, moved && once >= 0 ? DAY / 2 - 1 : 0, once, "as scheduled")
              : null;
    }
    long lag = lag(0, this::firingsToStart);
    return new TaskSchedule(
        clock,
        false,
        pulse,
        cycle -> {
          long firing = firings.atOrBefore(cycle);
          return skip(firing, lag) + (moved && firing != NONE && stale(cycle) ? cycle - firing : 0);
        },
        cycles.length);
  }

  private boolean stale(long cycle) {
    return firings.atOrBefore(cycle) != cycle && cycle % DAY != 0 && clock.wall(cycle) % DAY != 0;
  }

  /** The lower quartile, since a run may start late but not early. */
  private long lag(long unknown, ToLongFunction<Run> measure) {
    long[] lags = started.stream().mapToLong(measure).sorted().toArray();
    return lags.length == 0 ? unknown : lags[lags.length / 4];
  }

  private long daysToFiring(Run run) {
    long firing = firings.atOrBefore(run.firstStart() + EARLY_START);
    long next = firing == NONE ? NONE : firings.after(firing);
    // A run shortly before a firing is from before the schedule was moved later.
    firing =
        next != NONE && next - run.firstStart() < Math.min(DAY, next - firing) / 3 ? next : firing;
    return firing == NONE ? 0 : clock.day(firing) - Times.day(run.cycle().second());
  }

  private long firingsToStart(Run run) {
    long cycle = run.cycle().second();
    long before = firings.atOrBefore(cycle);
    long start =
        run.firstStart()
            - (before != NONE && schedule instanceof Schedule.Cron && stale(cycle)
                ? cycle - before
                : 0);
    long count = 0;
    for (long firing = firings.after(cycle);
        firing != NONE && firing <= start + EARLY_START && count < LONGEST_LAG;
        firing = firings.after(firing)) {
      count++;
    }
    return count;
  }

  private long skip(long firing, long count) {
    long result = firing;
    for (long i = 0; i < count && result != NONE; i++) {
      result = firings.after(result);
    }
    return result;
  }

  private long datesFired(Schedule.Cron cron, long lag) {
    return Arrays.stream(cycles)
        .filter(cycle -> cron.clocksOn(Times.day(cycle) + lag).length > 0)
        .count();
  }
}
