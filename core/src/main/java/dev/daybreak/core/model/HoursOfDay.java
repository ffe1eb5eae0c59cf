package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.statistics.Quantiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Splits a frequent task's runs by hour of day, where the hour matters. */
final class HoursOfDay {
  static final int ALL = (1 << 24) - 1;

  private static final int FEWEST_RUNS = 3;

  /**
   * An hour gets its own profile if its log duration or log start differs by this much, and by more
   * than chance.
   */
  private static final double LEAST_DIFFERENCE = 0.2;

  private HoursOfDay() {}

  static int of(TaskSchedule schedule, long instant) {
    return (int) (Math.floorMod(schedule.clock().wall(instant), DAY) / HOUR);
  }

  /**
   * Groups the runs: one group for each hour that differs, and one for the rest. Each key has a bit
   * for every hour in its group.
   */
  static Map<Integer, List<Observation>> split(List<Observation> runs, TaskSchedule schedule) {
    int[] hours =
        runs.stream()
            .mapToInt(one -> of(schedule, schedule.firingOf(one.cycle()).scheduled()))
            .toArray();
    int apart =
        standingApart(runs, hours, success -> success.end() - success.start())
            | standingApart(
                runs,
                hours,
                success -> Math.max(0, schedule.offset(success.cycle().second(), success.start())));
    Map<Integer, List<Observation>> groups = new TreeMap<>();
    for (int i = 0; i < hours.length; i++) {
      int own = 1 << hours[i];
      groups
          .computeIfAbsent((apart & own) != 0 ? own : ALL & ~apart, same -> new ArrayList<>())
          .add(runs.get(i));
    }
    return groups;
  }

  private static int standingApart(
      List<Observation> runs, int[] hours, ToLongFunction<Attempt> seconds) {
    double[] all = new double[hours.length];
    int[] hourOf = new int[hours.length];
    int count = 0;
    for (int i = 0; i < hours.length; i++) {
      Attempt success = runs.get(i).success();
      if (success != null) {
        hourOf[count] = hours[i];
        // A minute is added so that a few seconds more or less never count.
        all[count++] = Math.log((double) (seconds.applyAsLong(success) + MINUTE));
      }
    }
    if (count < 2 * FEWEST_RUNS) {
      return 0;
    }
    double middle = Quantiles.median(all, 0, count);
    double noise = Quantiles.stepNoise(Arrays.copyOf(all, count));
    double[] own = new double[count];
    int lately = (int) Arrays.stream(hourOf, 0, count).distinct().count() * FEWEST_RUNS;
    double newMiddle = Quantiles.median(all, Math.max(0, count - lately), count);
    int apart = 0;
    for (int hour = 0; hour < 24; hour++) {
      int size = 0;
      for (int i = 0; i < count; i++) {
        if (hourOf[i] == hour) {
          own[size++] = all[i];
        }
      }
      // An hour that has only begun to differ shows in its newest runs, beside the other hours'
      // newest.
      if (size >= FEWEST_RUNS
          && (Math.abs(Quantiles.median(own, 0, size) - middle)
                  > Math.max(LEAST_DIFFERENCE, 4 * noise / Math.sqrt(size))
              || Arrays.stream(own, size - FEWEST_RUNS, size)
                  .allMatch(value -> value - newMiddle > Math.max(LEAST_DIFFERENCE, 2 * noise)))) {
        apart |= 1 << hour;
      }
    }
    return apart;
  }
}
