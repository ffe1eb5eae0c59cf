package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.statistics.StartTimes;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.TimePhrase;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out when a pipeline fires, from its stated schedule or else from when its runs began. */
final class PatternLearner {
  private static final long DAYS_READ = 92;
  private static final int FEWEST_RUNS = 12;
  private static final int RECENT_DAYS = 7;

  /**
   * Runs start late more often than early, so a start counts for a day's firing only if it is at
   * most this early.
   */
  private static final long EARLIEST = 6 * HOUR;

  private static final long STRAY = 2 * HOUR;

  private final WallClock clock;
  private final List<FirstRun> runs;
  private final List<FirstRun> typical;

  PatternLearner(List<FirstRun> all, WallClock clock) {
    this.clock = clock;
    int first = all.size();
    while (first > 0
        && (all.size() - first < FEWEST_RUNS
            || all.get(first - 1).name() >= all.get(all.size() - 1).name() - DAYS_READ * DAY)) {
      first--;
    }
    runs = all.subList(first, all.size());
    typical = runs.stream().filter(FirstRun::typical).toList();
  }

  /** Returns null if it never fires after an instant. */
  @Nullable FiringPattern stated(Schedule schedule, long now) {
    if (schedule instanceof Schedule.Cron cron) {
      Schedule.Firings narrow = cron.narrowReading();
      boolean keepsToNarrow =
          narrow != null
              && typical.size() >= 2
              && typical.stream()
                  .allMatch(run -> narrow.clocksOn(clock.day(run.opened())).length > 0);
      Recurrence times =
          new Recurrence.Wall(narrow != null && keepsToNarrow ? narrow : cron, clock);
      long next = times.after(now);
      return next == NONE
          ? null
          : new FiringPattern(
              times,
              step(cron.clocks()),
              FiringPattern.Basis.STATED,
              TimePhrase.ON_SCHEDULE.text(cron.text()));
    }
    if (schedule instanceof Schedule.Every every) {
      return every(every.seconds());
    }
    if (frequent()) {
      return learned(true);
    }
    int at = ((Schedule.At) schedule).clock();
    boolean startsFollowIt =
        runs.isEmpty() || Math.floorMod(usualClock() - at + HOUR, DAY) < EARLIEST;
    DayPattern days =
        requireNonNullElse(days(startsFollowIt ? at : usualClock(), true), DayPattern.DAILY);
    return onDays(days, at, FiringPattern.Basis.STATED);
  }

  private FiringPattern every(long seconds) {
    Text description = TimePhrase.EVERY.text(TimeText.length(seconds));
    FirstRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last == null || !last.cycle().dated()) {
      long phase = last == null ? clock.instant(0) : last.name() + startDelay(seconds);
      return new FiringPattern(
          new Recurrence.Interval(phase, seconds),
          Math.min(DAY, seconds),
          FiringPattern.Basis.STATED,
          description);
    }
    long step = Math.max(1, Math.round(seconds / (double) DAY));
    int at = usualClock();
    long lastDay = Times.day(last.name()) + usualLag(at);
    return onDays(new DayPattern(day -> (day - lastDay) % step == 0, description), at, basis());
  }

  /**
   * Returns null if the runs follow no pattern.
   *
   * @param presumeDaily whether to take it as daily when one or two runs are all there is
   */
  @Nullable FiringPattern learned(boolean presumeDaily) {
    if (runs.isEmpty()) {
      return null;
    }
    if (frequent()) {
      return severalADay();
    }
    int at = usualClock();
    DayPattern days = days(at, presumeDaily);
    return days == null ? null : onDays(days, at, basis());
  }

  private FiringPattern onDays(DayPattern days, int at, FiringPattern.Basis basis) {
    return new FiringPattern(
        Recurrence.onDays(days.days(), new int[] {at}, clock), DAY, basis, days.description());
  }

  private FiringPattern.Basis basis() {
    return punctual(
            typical.subList(Math.max(0, typical.size() - FEWEST_RUNS), typical.size()), clock)
        ? FiringPattern.Basis.PUNCTUAL
        : FiringPattern.Basis.ROUGH;
  }

  /** Whether runs that come once a day at most started within minutes of one clock time. */
  static boolean punctual(List<FirstRun> started, WallClock clock) {
    double[] steps =
        IntStream.range(1, started.size())
            .mapToLong(
                i -> clock.wall(started.get(i).opened()) - clock.wall(started.get(i - 1).opened()))
            .mapToDouble(step -> (double) Math.abs(Math.floorMod(step + DAY / 2, DAY) - DAY / 2))
            .toArray();
    return started.stream().allMatch(FirstRun::hasStart)
        && (steps.length == 0 || Quantiles.of(steps, 0.7) <= 3 * MINUTE);
  }

  private boolean frequent() {
    if (runs.size() < 3 || runs.get(runs.size() - 1).cycle().dated()) {
      return false;
    }
    long[] names = names(runs);
    return names.length > 1.5 * Arrays.stream(names).map(clock::day).distinct().count()
        || medianGap(names) < 18 * HOUR;
  }

  /** The time of day before which it hardly ever begins, in seconds after midnight. */
  private int usualClock() {
    long named = nameClock();
    if (typical.isEmpty()) {
      return (int) named;
    }
    double[] ages =
        typical.stream()
            .mapToDouble(run -> (double) (clock.wall(run.opened()) - run.wallName(clock)))
            .toArray();
    // Whole days between a cycle's name and its start come from the naming, so remove them.
    double[] recent = Arrays.copyOfRange(ages, Math.max(0, ages.length - 5), ages.length);
    long last = (long) ages[ages.length - 1];
    Arrays.setAll(
        recent,
        i -> (double) (last - DAY / 2 + Math.floorMod((long) recent[i] - last + DAY / 2, DAY)));
    long from = (long) Quantiles.median(recent) - EARLIEST;
    Arrays.setAll(ages, i -> (double) (from + Math.floorMod((long) ages[i] - from, DAY)));
    long age =
        (long) Quantiles.of(Arrays.copyOfRange(ages, StartTimes.lastMove(ages), ages.length), 0.05);
    long minutes = Math.floorDiv(age, MINUTE) * MINUTE;
    boolean namesAreFirings =
        !runs.get(runs.size() - 1).cycle().dated() && Math.floorMod(age + MINUTE, DAY) < 3 * MINUTE;
    return (int) Math.floorMod(named + (namesAreFirings ? 0 : minutes), DAY);
  }

  /** The time of day in the newest names. One stray name does not move it; two in a row do. */
  private long nameClock() {
    long[] newest =
        runs.stream()
            .skip(Math.max(0, runs.size() - 3))
            .mapToLong(run -> Math.floorMod(run.wallName(clock), DAY))
            .toArray();
    boolean stray =
        newest.length == 3
            && Math.abs(newest[0] - newest[1]) <= STRAY
            && Math.abs(newest[2] - newest[1]) > STRAY;
    return newest[newest.length - (stray ? 2 : 1)];
  }

  private long startDay(FirstRun run, int at) {
    return Times.day(clock.wall(run.opened()) - at + EARLIEST);
  }

  /** The days from a name to its firing: the lower quartile, since runs are late but not early. */
  private long usualLag(int at) {
    long[] lags =
        typical.stream()
            .skip(Math.max(0, typical.size() - FEWEST_RUNS))
            .mapToLong(run -> startDay(run, at) - Times.day(run.wallName(clock)))
            .sorted()
            .toArray();
    return lags.length == 0 ? 0 : lags[lags.length / 4];
  }

  /**
   * The days on which it fires, learned from the runs' start dates or, failing that, from their
   * cycle names.
   */
  private @Nullable DayPattern days(int at, boolean presumeDaily) {
    long lag = usualLag(at);
    long[] named =
        runs.stream().mapToLong(run -> Times.day(run.wallName(clock)) + lag).distinct().toArray();
    long[] begun =
        runs.stream()
            .mapToLong(
                run -> run.typical() ? startDay(run, at) : Times.day(run.wallName(clock)) + lag)
            .sorted()
            .distinct()
            .toArray();
    DayPattern pattern = begun.length > 1 ? DayPattern.learn(begun) : null;
    if (pattern == null && named.length > 1) {
      pattern = DayPattern.learn(Arrays.stream(named).sorted().distinct().toArray());
    }
    return pattern == null && presumeDaily && named.length < 3 ? DayPattern.DAILY : pattern;
  }

  private @Nullable FiringPattern severalADay() {
    long[] names = names(runs);
    long[] dates = Arrays.stream(names).map(clock::day).distinct().toArray();
    DayPattern days = dates.length == 1 ? DayPattern.DAILY : DayPattern.learn(dates);
    if (days == null) {
      return null;
    }
    long last = names[names.length - 1];
    long[] recent = Arrays.stream(names).filter(name -> name > last - RECENT_DAYS * DAY).toArray();
    long step = Math.round(medianGap(recent.length > 2 ? recent : names) / MINUTE) * MINUTE;
    int[] clocks = repeatedClocks(recent);
    boolean fullDay = clocks.length * step >= DAY;
    boolean tooShortToTell =
        last - recent[0] < 2 * DAY || (step > 0 && DAY % step != 0 && clocks.length < 2);
    if (step > 0
        && days.equals(DayPattern.DAILY)
        && (fullDay || tooShortToTell || clocks.length < 2)
        && onGrid(recent, step, step / 10)) {
      FiringPattern.Basis basis =
          onGrid(recent, step, MINUTE) ? FiringPattern.Basis.PUNCTUAL : FiringPattern.Basis.ROUGH;
      return new FiringPattern(
          new Recurrence.Interval(phase(recent, step) + startDelay(step), step),
          step,
          basis,
          TimePhrase.EVERY.text(TimeText.length(step)));
    }
    // Triggered runs sometimes share a minute by chance, so require the repeated times to explain
    // most runs.
    long explained =
        Arrays.stream(recent)
            .filter(name -> Arrays.binarySearch(clocks, minuteOf(name) * 60) >= 0)
            .count();
    if (clocks.length < 2 || 2 * explained <= recent.length) {
      return null;
    }
    long delay = startDelay(step(clocks));
    int[] delayed = Arrays.stream(clocks).map(at -> (int) ((at + delay) % DAY)).sorted().toArray();
    return new FiringPattern(
        Recurrence.onDays(days.days(), delayed, clock),
        step(clocks),
        FiringPattern.Basis.PUNCTUAL,
        TimePhrase.TIMES_A_DAY.text(clocks.length, days.description()));
  }

  /**
   * The newest cycle name that is one whole step after the previous one, so that an odd run is
   * ignored.
   */
  private static long phase(long[] names, long step) {
    int i = names.length - 1;
    while (i > 0 && Math.abs(names[i] - names[i - 1] - step) > step / 10) {
      i--;
    }
    return names[i];
  }

  /** How long after the times in its names it fires, as when the hour's run starts at ten past. */
  private long startDelay(long step) {
    double[] delays =
        typical.stream()
            .skip(Math.max(0, typical.size() - 50))
            .mapToDouble(
                run -> (double) (Math.floorMod(run.opened() - run.name() + MINUTE, step) - MINUTE))
            .toArray();
    long delay = delays.length == 0 ? 0 : (long) Quantiles.of(delays, 0.1);
    return delay < 2 * MINUTE ? 0 : delay / MINUTE * MINUTE;
  }

  /** The minutes of the day that had a cycle on at least half of the days, in seconds. */
  private int[] repeatedClocks(long[] names) {
    int[] counts = new int[24 * 60];
    int most = 0;
    for (long name : names) {
      most = Math.max(most, ++counts[minuteOf(name)]);
    }
    int needed = Math.max(2, (most + 1) / 2);
    return IntStream.range(0, counts.length)
        .filter(minute -> counts[minute] >= needed)
        .map(minute -> minute * 60)
        .toArray();
  }

  private int minuteOf(long instant) {
    return (int) (Math.floorMod(clock.wall(instant), DAY) / MINUTE);
  }

  /** The shortest gap between some times of day. */
  private static long step(int[] clocks) {
    long step = DAY - clocks[clocks.length - 1] + clocks[0];
    for (int i = 1; i < clocks.length; i++) {
      step = Math.min(step, clocks[i] - clocks[i - 1]);
    }
    return step;
  }

  private static boolean onGrid(long[] names, long step, long tolerance) {
    long even =
        IntStream.range(1, names.length)
            .filter(i -> Math.abs(names[i] - names[i - 1] - step) <= tolerance)
            .count();
    return even >= 0.7 * (names.length - 1);
  }

  private static long[] names(List<FirstRun> some) {
    return some.stream().mapToLong(FirstRun::name).toArray();
  }

  private static double medianGap(long[] names) {
    double[] gaps = new double[names.length - 1];
    Arrays.setAll(gaps, i -> (double) (names[i + 1] - names[i]));
    return Quantiles.median(gaps);
  }
}
