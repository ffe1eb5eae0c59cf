package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Mechanism;
import dev.daybreak.core.statistics.Quantiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One task's past runs while the model is being fitted. A frequent task has a series of its own for
 * each hour of the day at which it behaves differently.
 */
final class TaskSeries {
  /** Added before taking a log, so that a run of no length is not infinitely short. */
  static final double PADDING = 5;

  private static final double PRIOR_NOISE = 0.1;
  private static final double LEAST_NOISE = 0.02;

  final int task;

  /** One bit for each hour of the day that it covers. */
  final int hours;

  final boolean sensor;
  final TaskSchedule taskSchedule;
  final List<Observation> all;
  final EarliestStart.Learned notBefore;

  /** For the runs that the duration is learned from: log durations, cycle days, and age in days. */
  final double[] logs;

  final long[] days;
  final int[] nights;

  /** How many days after its cycle's date it runs. */
  final int lag;

  /** When it starts, in seconds after the newest past day began. */
  final long clock;

  private final int lastNight;

  double follows = 1;
  double noise;
  CalendarEffects calendar = CalendarEffects.NONE_FOUND;

  /** The log durations with load and calendar effects removed. */
  double[] adjusted = {};

  /** {@code nightEnds} is the instant at which history ends; day 0 is the 24 hours before it. */
  TaskSeries(
      int task,
      int hours,
      boolean sensor,
      boolean arrives,
      TaskSchedule taskSchedule,
      List<Observation> all,
      long nightEnds,
      LearningSettings learning) {
    this.task = task;
    this.hours = hours;
    this.sensor = sensor;
    this.taskSchedule = taskSchedule;
    this.all = all;
    List<Observation> started = started();
    // For a task known only by its ends, the time after its upstream runs is work, not a wait for a
    // start time.
    boolean gateless =
        taskSchedule.waitsForFiring()
            || (arrives && started.stream().anyMatch(one -> one.ready() != NONE));
    notBefore =
        gateless
            ? new EarliestStart.Learned(NONE, 0)
            : EarliestStart.learn(
                started, taskSchedule, learning.uses(Mechanism.START_TIME_CHANGES));
    long lastCycle = all.get(all.size() - 1).cycle();
    long offset = started.isEmpty() ? 0 : (long) medianStart(started);
    long lastStart = taskSchedule.at(lastCycle, offset);
    lastNight = (int) Math.max(0, Math.floorDiv(nightEnds - lastStart, DAY));
    clock = Math.floorMod(lastStart - nightEnds, DAY);
    lag = (int) (taskSchedule.clock().day(lastStart) - taskSchedule.day(lastCycle));
    int count = 0;
    for (Observation one : all) {
      count += trainsDuration(one) ? 1 : 0;
    }
    logs = new double[count];
    days = new long[count];
    nights = new int[count];
    int i = 0;
    for (Observation one : all) {
      if (trainsDuration(one)) {
        Attempt success = requireNonNull(one.success());
        logs[i] = Math.log(success.end() - success.start() + PADDING);
        days[i] = one.day();
        nights[i++] = night(one);
      }
    }
  }

  boolean trainsDuration(Observation one) {
    return one.success() != null && !sensor;
  }

  List<Observation> started() {
    List<Observation> started = new ArrayList<>(all);
    started.removeIf(Observation::skipped);
    return started;
  }

  /** The middle of its last few starts, as an offset from the firing. */
  double medianStart(List<Observation> started) {
    List<Observation> recent = started.subList(Math.max(0, started.size() - 9), started.size());
    double[] offsets = new double[recent.size()];
    Arrays.setAll(
        offsets, i -> (double) taskSchedule.offset(recent.get(i).cycle(), recent.get(i).start()));
    return Quantiles.median(offsets);
  }

  int night(Observation one) {
    return lastNight + (int) (all.get(all.size() - 1).day() - one.day());
  }

  /** The past day that a run is replayed as. For a frequent task, each run counts as one day. */
  int replayedAs(int index) {
    return taskSchedule.frequent() ? all.size() - 1 - index : night(all.get(index));
  }

  /** Takes load and calendar effects out of the logs. */
  void adjust(SharedLoad load, boolean withCalendar) {
    adjusted = new double[logs.length];
    Arrays.setAll(adjusted, i -> logs[i] - follows * load.on(nights[i]));
    noise = noiseOf(adjusted);
    calendar =
        withCalendar
            ? CalendarEffects.learn(adjusted, days, lag, noise)
            : CalendarEffects.NONE_FOUND;
    for (int i = 0; i < adjusted.length; i++) {
      adjusted[i] -= calendar.on(days[i]);
    }
  }

  static double noiseOf(double[] values) {
    if (values.length < 3) {
      return PRIOR_NOISE;
    }
    double own = Quantiles.stepNoise(values);
    double blended = (own * values.length + PRIOR_NOISE) / (values.length + 1);
    return Math.max(LEAST_NOISE, blended);
  }
}
