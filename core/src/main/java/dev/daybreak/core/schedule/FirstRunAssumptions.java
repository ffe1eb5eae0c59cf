package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.WallClock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the assumptions about a pipeline from its first runs: what its cycles' names mean, and when
 * it fires.
 */
final class FirstRunAssumptions {
  /** A run that starts within this of a time was started for that time. */
  static final long PROMPT = 10 * MINUTE;

  static final long FIRST_WEEKS = 28 * DAY;
  private static final int FEWEST_RUNS = 8;
  private static final int NAMING_RUNS = 12;

  /**
   * A daily file is assumed to be set in motion this long before it first arrived, but on its own
   * date.
   */
  private static final long BEFORE_ARRIVAL = 6 * HOUR;

  private final List<PipelineRun> runs;
  private final @Nullable Schedule stated;
  private final WallClock clock;

  private FirstRunAssumptions(List<PipelineRun> runs, @Nullable Schedule stated, WallClock clock) {
    this.runs = runs;
    this.stated = stated;
    this.clock = clock;
  }

  /** Those of the first four weeks, and at least eight. All have begun. */
  static List<PipelineRun> firstOf(List<PipelineRun> runs) {
    int count = Math.min(FEWEST_RUNS, runs.size());
    while (count < runs.size() && runs.get(count).name() < runs.get(0).name() + FIRST_WEEKS) {
      count++;
    }
    return runs.subList(0, count);
  }

  /** The period that some runs begin. With no run, it has the {@code presumed} naming. */
  static SchedulePeriod of(
      long since,
      @Nullable Schedule stated,
      WallClock clock,
      List<PipelineRun> runs,
      CycleNaming presumed) {
    FirstRunAssumptions first = new FirstRunAssumptions(firstOf(runs), stated, clock);
    CycleNaming naming = runs.isEmpty() ? presumed : first.naming();
    return new SchedulePeriod(
        since,
        stated,
        clock.zone(),
        naming,
        first.schedule(naming),
        runs.isEmpty() ? NONE : runs.get(0).name());
  }

  private Recurrence statedTimes() {
    if (stated instanceof Schedule.Cron cron) {
      return new Recurrence.Wall(cron, clock);
    }
    return stated instanceof Schedule.At at && !frequent()
        ? Recurrence.onDays(day -> true, new int[] {at.clock()}, clock)
        : Recurrence.NEVER;
  }

  private boolean frequent() {
    return runs.size() > 2
        && runs.get(runs.size() - 1).name() - runs.get(0).name() < 16 * HOUR * (runs.size() - 1);
  }

  /** Runs start late but never early, so the names mean what the earliest starts show. */
  private CycleNaming naming() {
    boolean dated = runs.get(0).cycle().dated();
    Recurrence times = statedTimes();
    List<PipelineRun> alike =
        runs.stream().filter(run -> run.cycle().dated() == dated).limit(NAMING_RUNS).toList();
    long[] fired = alike.stream().mapToLong(run -> times.firingOf(run.began())).toArray();
    double[] ages =
        IntStream.range(0, fired.length)
            .mapToDouble(i -> (double) CycleNaming.age(alike.get(i).cycle(), fired[i], clock))
            .toArray();
    double[] afterNext =
        IntStream.range(1, fired.length)
            .mapToDouble(i -> (double) CycleNaming.age(alike.get(i).cycle(), fired[i - 1], clock))
            .toArray();
    // A fixed number of days explains dates as well as the previous firing does, until a weekend.
    boolean previous =
        afterNext.length > 0
            && Quantiles.of(afterNext, 0.25) >= -PipelineRun.SKEW
            && Quantiles.median(afterNext) < (dated ? DAY : Quantiles.median(ages) / 2)
            && (!dated || spread(afterNext) + DAY / 2.0 < spread(ages));
    long lag =
        previous
            ? early(Arrays.stream(afterNext).filter(age -> age >= -PipelineRun.SKEW).toArray())
            : early(ages);
    if (times.after(runs.get(0).began()) == NONE) {
      if (2 * runs.stream().filter(PipelineRun::onlyEnd).count() > runs.size()) {
        lag =
            frequent() && Math.abs(lag) < BEFORE_ARRIVAL
                ? 0
                : Math.max(Math.min(0, lag), lag - BEFORE_ARRIVAL);
      }
      lag = !dated && Math.abs(lag) < PROMPT ? 0 : lag - Math.floorMod(lag, MINUTE);
    }
    return new CycleNaming(dated, previous, lag);
  }

  /** The second smallest of four or more, so that one odd row decides nothing. */
  private static long early(double[] values) {
    return (long) Quantiles.sorted(values)[values.length > 3 ? 1 : 0];
  }

  private static double spread(double[] values) {
    return Quantiles.of(values, 0.88) - Quantiles.of(values, 0.3);
  }

  private @Nullable AssumedSchedule schedule(CycleNaming naming) {
    if (stated instanceof Schedule.Cron) {
      return null;
    }
    // Where each cycle is named for the firing before, the names still show the times of firing.
    CycleNaming direct = new CycleNaming(naming.dated(), false, naming.lag());
    long[] firings =
        runs.stream()
            .filter(run -> run.fired() != NONE || run.cycle().dated() == naming.dated())
            .mapToLong(
                run ->
                    run.fired() != NONE
                        ? run.fired()
                        : direct.firing(run.name(), Recurrence.NEVER, clock))
            .sorted()
            .toArray();
    if (stated instanceof Schedule.Every every) {
      long first = firings.length == 0 ? clock.instant(0) : firings[0];
      return firings.length > 0 && naming.dated()
          ? new AssumedSchedule(
              DayPattern.every(
                  Math.max(1, Math.round(every.seconds() / (double) DAY)), clock.day(first)),
              List.of(Math.floorMod(clock.wall(first), (int) DAY)),
              0,
              0,
              clock.zone(),
              true)
          : new AssumedSchedule(
              DayPattern.DAILY, List.of(), every.seconds(), first, clock.zone(), true);
    }
    AssumedSchedule shown = firings.length < 2 ? null : AssumedSchedule.of(firings, clock);
    if (stated instanceof Schedule.At at && !frequent()) {
      return new AssumedSchedule(
          shown == null ? DayPattern.DAILY : shown.days(),
          List.of(at.clock()),
          0,
          0,
          clock.zone(),
          true);
    }
    boolean namedForFiring = !naming.dated() && naming.lag() == 0;
    return shown == null || stated instanceof Schedule.Unscheduled
        ? shown
        : shown.judgedBy(
            namedForFiring ? firings : runs.stream().mapToLong(PipelineRun::began).toArray());
  }
}
