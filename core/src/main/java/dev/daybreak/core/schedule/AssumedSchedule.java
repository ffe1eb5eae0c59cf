package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.TimePhrase;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * When a pipeline is assumed to fire, where nobody has stated all of that.
 *
 * @param clocks its times of day in seconds, ascending; empty if it has an {@code interval}
 * @param interval the seconds between firings that do not keep to times of day; else 0
 * @param shift seconds that are added to every time
 * @param punctual whether a clock starts it, and not an event that comes at about those times
 */
public record AssumedSchedule(
    DayPattern days,
    List<Integer> clocks,
    long interval,
    long shift,
    ZoneId zone,
    boolean punctual) {
  private static final long PUNCTUAL = 3 * MINUTE;

  /**
   * The schedule of some firings, ascending, or null if they follow none. The zone is UTC if that
   * fits better.
   */
  static @Nullable AssumedSchedule of(long[] firings, WallClock local) {
    WallClock utc = WallClock.of(ZoneOffset.UTC);
    WallClock clock =
        1.5 * minutes(firings, utc).size() < minutes(firings, local).size() ? utc : local;
    double[] gaps =
        IntStream.range(1, firings.length)
            .mapToDouble(i -> (double) (firings[i] - firings[i - 1]))
            .toArray();
    boolean frequent = gaps.length > 1 && Quantiles.of(gaps, 0.4) < 16 * HOUR;
    return frequent ? severalADay(firings, gaps, clock) : onceADay(firings, clock);
  }

  private static @Nullable AssumedSchedule onceADay(long[] firings, WallClock clock) {
    long from = clock.wall(firings[0]) - DAY / 2;
    long at =
        from
            + (long)
                Quantiles.of(
                    Arrays.stream(firings)
                        .mapToDouble(time -> (double) Math.floorMod(clock.wall(time) - from, DAY))
                        .toArray(),
                    0.1);
    int second = (int) Math.floorMod(at - Math.floorMod(at, MINUTE), DAY);
    DayPattern days =
        DayPattern.of(
            Arrays.stream(firings)
                .map(time -> Times.day(clock.wall(time) - second + DAY / 2))
                .distinct()
                .toArray());
    return days == null
        ? null
        : new AssumedSchedule(days, List.of(second), 0, 0, clock.zone(), false);
  }

  private static @Nullable AssumedSchedule severalADay(
      long[] firings, double[] gaps, WallClock clock) {
    long step = Math.max(1, Math.round(Quantiles.median(gaps) / MINUTE)) * MINUTE;
    boolean even =
        Arrays.stream(gaps).filter(gap -> Math.abs(gap - (double) step) <= step / 10.0).count()
            >= 0.6 * gaps.length;
    long phase = firings[0] - step / 2;
    long grid =
        phase
            + (long)
                Quantiles.of(
                    Arrays.stream(firings)
                        .mapToDouble(time -> (double) Math.floorMod(time - phase, step))
                        .toArray(),
                    0.2);
    Recurrence steps = new Recurrence.Interval(grid - Math.floorMod(grid, MINUTE), step);
    if (even && (DAY % step != 0 || firings[firings.length - 1] - firings[0] < 2 * DAY)) {
      return new AssumedSchedule(
          DayPattern.DAILY, List.of(), step, steps.after(0), clock.zone(), false);
    }
    Map<Integer, Long> counts =
        minutes(
            even && HOUR % step == 0
                ? Arrays.stream(firings).map(steps::nearest).toArray()
                : firings,
            clock);
    long most = Collections.max(counts.values());
    counts.values().removeIf(count -> count < Math.max(2, most / 3.0));
    DayPattern days = DayPattern.of(Arrays.stream(firings).map(clock::day).distinct().toArray());
    // Triggered runs share a minute now and then, so the repeated times must explain most runs.
    if (days == null
        || counts.size() < 2
        || counts.values().stream().mapToLong(count -> count).sum() < 0.8 * firings.length) {
      return even
          ? new AssumedSchedule(
              DayPattern.DAILY, List.of(), step, steps.after(0), clock.zone(), false)
          : null;
    }
    return new AssumedSchedule(days, List.copyOf(counts.keySet()), 0, 0, clock.zone(), false);
  }

  /** How many firings there are in each minute of the day, by its first second. */
  private static Map<Integer, Long> minutes(long[] firings, WallClock clock) {
    return Arrays.stream(firings)
        .mapToObj(time -> (int) (Math.floorMod(clock.wall(time), DAY) / MINUTE * MINUTE))
        .collect(Collectors.groupingBy(second -> second, TreeMap::new, Collectors.counting()));
  }

  Recurrence times() {
    if (interval > 0) {
      return new Recurrence.Interval(shift, interval);
    }
    int[] seconds = seconds();
    int[] none = {};
    return new Recurrence.Wall(
        day -> days.includes(day) ? seconds : none, WallClock.of(zone), shift);
  }

  int[] seconds() {
    return clocks.stream().mapToInt(second -> second).toArray();
  }

  /** Notes whether most of some instants are within minutes of its times. */
  AssumedSchedule judgedBy(long[] instants) {
    Recurrence times = times();
    long near =
        Arrays.stream(instants)
            .filter(time -> Math.abs(times.nearest(time) - time) <= PUNCTUAL)
            .count();
    return new AssumedSchedule(days, clocks, interval, shift, zone, near >= 0.7 * instants.length);
  }

  AssumedSchedule moved(long seconds, ZoneId newZone) {
    return new AssumedSchedule(days, clocks, interval, shift + seconds, newZone, punctual);
  }

  AssumedSchedule withDays(DayPattern newDays) {
    return new AssumedSchedule(newDays, clocks, interval, shift, zone, punctual);
  }

  Text description() {
    return interval > 0
        ? TimePhrase.EVERY.text(TimeText.length(interval))
        : clocks.size() > 1
            ? TimePhrase.TIMES_A_DAY.text(clocks.size(), days.description())
            : days.description();
  }
}
