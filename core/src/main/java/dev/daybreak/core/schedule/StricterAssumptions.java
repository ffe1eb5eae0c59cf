package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lets later runs make an assumption stricter. Nothing here expects a run later or less often than
 * before.
 */
final class StricterAssumptions {
  private static final int REGULAR_WEEKS = 3;

  private StricterAssumptions() {}

  /** The periods that follow one because of the runs that began after it. */
  static List<SchedulePeriod> after(SchedulePeriod first, List<PipelineRun> runs) {
    List<SchedulePeriod> found = new ArrayList<>();
    SchedulePeriod period = first;
    Recurrence times = period.times();
    Map<Long, Integer> weeksRunning = new HashMap<>();
    for (int i = 2; i < runs.size(); i++) {
      SchedulePeriod next =
          earlierFiring(period, times, runs.get(i - 2), runs.get(i - 1), runs.get(i));
      next = next != null ? next : newWeekday(period, times, runs.get(i), weeksRunning);
      next = next != null ? next : keepsUtc(period, runs, i);
      if (next != null
          && next.since() > period.since()
          && runs.get(i - 1).began() > period.since()) {
        found.add(next);
        period = next;
        times = period.times();
      }
    }
    return found;
  }

  private static long firing(SchedulePeriod period, Recurrence times, PipelineRun run) {
    return run.fired() != NONE
        ? run.fired()
        : period.naming().firing(run.name(), times, period.clock());
  }

  /**
   * Two runs in a row have begun before they were taken to be fired, or have a new kind of name.
   */
  private static @Nullable SchedulePeriod earlierFiring(
      SchedulePeriod period,
      Recurrence times,
      PipelineRun before,
      PipelineRun one,
      PipelineRun two) {
    long[] named = {firing(period, times, one), firing(period, times, two)};
    long beforeName = Math.min(named[0] - one.began(), named[1] - two.began());
    boolean newKind =
        one.cycle().dated() != period.naming().dated()
            && two.cycle().dated() == one.cycle().dated();
    long nearest = times.firingOf(one.began());
    if (newKind
        || (beforeName > PipelineRun.SKEW
            && beforeName > period.step() / 2
            && (period.exact() || firing(period, times, before) < nearest - period.step() / 2))) {
      return period.from(
          nearest - 1,
          CycleNaming.shownBy(two.cycle(), times.firingOf(two.began()), times, period.clock()),
          period.assumed());
    }
    AssumedSchedule assumed = period.assumed();
    if (assumed == null || period.exact()) {
      return null;
    }
    long early =
        Math.min(
            slot(period, times, named[0]) - one.began(),
            slot(period, times, named[1]) - two.began());
    CycleNaming old = period.naming();
    return early <= FirstRunAssumptions.PROMPT
        ? null
        : period.from(
            Math.min(one.began(), named[0] - early) - MINUTE,
            new CycleNaming(
                old.dated(),
                old.previous(),
                old.lag() - (beforeName > FirstRunAssumptions.PROMPT ? early : 0)),
            assumed.moved(-early, assumed.zone()));
  }

  private static long slot(SchedulePeriod period, Recurrence times, long firing) {
    long nearest = times.nearest(firing);
    return Math.abs(nearest - firing) < period.step() / 2 ? nearest : firing;
  }

  /** Runs have come on an unexpected weekday for some weeks in a row. */
  private static @Nullable SchedulePeriod newWeekday(
      SchedulePeriod period, Recurrence times, PipelineRun run, Map<Long, Integer> weeksRunning) {
    AssumedSchedule assumed = period.assumed();
    if (assumed == null
        || assumed.days().equals(DayPattern.DAILY)
        || !assumed.days().equals(DayPattern.on(assumed.days().weekdays()))) {
      return null;
    }
    long firing = Math.min(firing(period, times, run), run.began());
    long day =
        WallClock.of(assumed.zone())
            .day(assumed.withDays(DayPattern.DAILY).times().nearest(firing) - assumed.shift());
    int weeks = assumed.days().includes(day) ? 0 : weeksRunning.getOrDefault(day - 7, 0) + 1;
    weeksRunning.put(day, weeks);
    return weeks < REGULAR_WEEKS
        ? null
        : period.from(
            run.began() + 1,
            period.naming(),
            assumed.withDays(DayPattern.on(assumed.days().weekdays() | 1 << Times.weekday(day))));
  }

  /** The clocks have changed before a run, and it and those of the following day kept to UTC. */
  private static @Nullable SchedulePeriod keepsUtc(
      SchedulePeriod period, List<PipelineRun> runs, int index) {
    AssumedSchedule local = period.assumed();
    long before = runs.get(index - 1).began();
    long after = runs.get(index).began();
    if (local == null || period.exact() || period.naming().dated() || local.interval() > 0) {
      return null;
    }
    WallClock clock = WallClock.of(local.zone());
    if (clock.wall(after) - after == clock.wall(before) - before) {
      return null;
    }
    AssumedSchedule utc = local.moved(before - clock.wall(before), ZoneOffset.UTC);
    ToLongFunction<Recurrence> fitting =
        times ->
            runs.stream()
                .skip(index)
                .takeWhile(run -> run.began() < after + DAY)
                .filter(run -> times.includes(firing(period, times, run)))
                .count();
    return fitting.applyAsLong(utc.times()) > fitting.applyAsLong(local.times())
        ? period.from(before + 1, period.naming(), utc)
        : null;
  }
}
