package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Mechanism;
import dev.daybreak.core.statistics.Logistic;
import dev.daybreak.core.statistics.Quantiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns each series into a task profile, and collects the statistics that all tasks share. */
final class ProfileFitter {

  private static final double[] GAINS = {0.04, 0.1, 0.2};
  private static final int MOST_SERIES_COMPARED = 200;
  private static final long LEAST_CHANGE_TOLD = 5 * MINUTE;
  private static final int FEWEST_USUAL = 3;

  /** With fewer runs than this, an outlier is capped when it is copied to days that have no run. */
  private static final int FEWEST_TO_LEND_TROUBLE = 8;

  /**
   * A replayed run lasts at most this multiple of its expected duration, plus the longest repair.
   */
  private static final double LONGEST_REPLAYED = 4;

  private final LearningSettings learning;
  private final SharedLoad load;
  private final int historyDays;

  private final double gain;
  private final double usualRepair;
  private final Overruns.OverrunsBuilder overruns = new Overruns.OverrunsBuilder();
  private final List<LastingChange> changes = new ArrayList<>();

  ProfileFitter(
      LearningSettings learning,
      List<TaskSeries> all,
      SharedLoad load,
      Recoveries recoveries,
      int historyDays) {
    this.learning = learning;
    this.load = load;
    this.historyDays = historyDays;
    all.forEach(series -> series.adjust(load, learning.uses(Mechanism.CALENDAR)));
    gain =
        learning.uses(Mechanism.LEARNED_SPEED_OF_CHANGE)
            ? bestGain(all.stream().filter(SharedLoad::indicatesLoad).toList())
            : GAINS[GAINS.length - 1];
    usualRepair = recoveries.untilSuccess(Recoveries.Prospect.REPAIR, 0, 0.5);
  }

  /** Picks the gain (how quickly a level follows new durations) with the smallest past error. */
  private static double bestGain(List<TaskSeries> telling) {
    int stride = telling.size() / MOST_SERIES_COMPARED + 1;
    double best = GAINS[1];
    double leastLoss = Double.MAX_VALUE;
    for (double gain : GAINS) {
      double loss = 0;
      for (int i = 0; i < telling.size(); i += stride) {
        DurationLevel level =
            new DurationLevel(telling.get(i).adjusted, telling.get(i).noise, gain, true);
        loss += level.loss * Math.exp(level.level);
      }
      if (loss < leastLoss) {
        leastLoss = loss;
        best = gain;
      }
    }
    return best;
  }

  /** The {@code guessedLevel} stands in for the duration of a task that has never succeeded. */
  TaskProfile fit(TaskSeries series, String name, long origin, double guessedLevel) {
    TaskProfile profile = new TaskProfile();
    profile.level = series.sensor ? 0 : guessedLevel;
    profile.runs = series.all.size();
    profile.lastCycle = series.all.get(series.all.size() - 1).cycle();
    profile.notBefore = series.notBefore.offset();
    profile.origin = origin;
    profile.usual = usual(series, origin);
    profile.follows = series.follows;
    profile.noise = series.noise;
    profile.calendar = series.calendar;
    profile.isLoadIndicator = SharedLoad.indicatesLoad(series);
    profile.skipShare = 1 - series.started().size() / (double) series.all.size();
    double[] parts =
        series.all.stream()
            .filter(one -> one.success() != null)
            .mapToDouble(Observation::parts)
            .toArray();
    profile.p10Parts = parts.length == 0 ? 0 : (int) Quantiles.of(parts, 0.1);
    double[] surprises = {};
    if (series.logs.length > 0) {
      DurationLevel level =
          new DurationLevel(
              series.adjusted, series.noise, gain, learning.uses(Mechanism.LASTING_CHANGES));
      surprises = level.surprises;
      profile.level = level.level;
      profile.fittedLevel = series.taskSchedule.frequent() ? new DurationLevel(level) : null;
      profile.p10Duration = (long) (Math.exp(Quantiles.of(series.logs, 0.1)) - TaskSeries.PADDING);

      noteChanges(series, name, level);
    }
    boolean thin = series.all.size() < FEWEST_TO_LEND_TROUBLE;
    profile.ratios =
        byNight(
            series,
            ratios(series, profile, surprises),
            thin ? Math.exp(DurationLevel.threshold(series.noise)) : Double.MAX_VALUE);
    profile.waits = byNight(series, waits(series, profile), Double.MAX_VALUE);
    if (series.all.stream().anyMatch(one -> one.failedAfter() > 0)) {
      profile.setbacks =
          byNight(
              series,
              series.all.stream().mapToDouble(one -> setbackRatio(one, profile)).toArray(),
              Double.MAX_VALUE);
      profile.failures =
          byNight(
              series,
              series.all.stream().mapToDouble(one -> (double) one.failedAfter()).toArray(),
              Double.MAX_VALUE);
    }
    return profile;
  }

  private void noteChanges(TaskSeries series, String name, DurationLevel level) {
    double from = Math.exp(level.changedFrom + series.follows * load.ordinary());
    double to = Math.exp(level.level + series.follows * load.ordinary());
    boolean large = Math.abs(to - from) >= Math.max(LEAST_CHANGE_TOLD, 0.3 * from);
    if (large && series.nights[series.nights.length - 1] == 0) {
      Cycle cycle = series.taskSchedule.cycle(series.all.get(series.all.size() - 1).cycle());
      changes.add(
          new LastingChange(
              name, cycle, (long) (from - TaskSeries.PADDING), (long) (to - TaskSeries.PADDING)));
    }
  }

  private @Nullable UsualTimes usual(TaskSeries series, long origin) {
    int size = series.all.size();
    double[] starts = new double[size];
    double[] ends = new double[size];
    double[] durations = new double[size];
    int count = 0;
    for (int i = size - 1; i >= 0; i--) {
      Observation one = series.all.get(i);
      if (count >= FEWEST_USUAL && series.night(one) >= learning.usualDays()) {
        break;
      }
      Attempt success = one.success();
      if (success != null) {
        long from = series.taskSchedule.at(one.cycle(), origin);
        starts[count] = (double) (success.start() - from);
        ends[count] = (double) (success.end() - from);
        durations[count++] = (double) (success.end() - success.start());
      }
    }
    return count == 0
        ? null
        : new UsualTimes(mean(starts, count), mean(ends, count), mean(durations, count), count);
  }

  private static long mean(double[] values, int count) {
    return Math.round(Quantiles.fencedMean(Arrays.copyOf(values, count)));
  }

  /** The time that a run lost to failed attempts, as a multiple of the task's duration. */
  private double setbackRatio(Observation one, TaskProfile profile) {
    double duration = Math.exp(profile.level);
    double setback =
        one.setback() < 0
            ? duration / 2 + usualRepair
            : Math.min(Recoveries.LONGEST_REPAIR, one.setback());
    return setback / Math.max(duration, TaskSeries.PADDING);
  }

  private double[] ratios(TaskSeries series, TaskProfile profile, double[] surprises) {
    double[] ratios = new double[series.all.size()];
    double duration = Math.exp(profile.level);
    double outlier = Math.exp(DurationLevel.threshold(series.noise));
    int trained = 0;
    for (int i = 0; i < ratios.length; i++) {
      Observation one = series.all.get(i);
      if (one.skipped() || series.sensor) {
        continue;
      }
      ratios[i] = setbackRatio(one, profile);
      double unaided = 1;
      if (series.trainsDuration(one)) {
        Attempt success = requireNonNull(one.success());
        profile.longestRun = Math.max(profile.longestRun, success.end() - success.start());
        unaided =
            Math.min(
                Math.exp(surprises[trained++]),
                LONGEST_REPLAYED + Recoveries.LONGEST_REPAIR / duration);
        overruns.addSuccess(duration, unaided);
      }
      ratios[i] += unaided;
      // An attempt that failed in its usual time is no overrun, however long its repair took.
      double overrun = one.failedAfter() > duration * outlier ? ratios[i] : unaided;
      overruns.addRun(duration, overrun, overrun > outlier);
    }
    return ratios;
  }

  /**
   * Each run's wait in seconds; NaN for runs from before a lasting change of the task's start time.
   */
  private double[] waits(TaskSeries series, TaskProfile profile) {
    double[] waits = new double[series.all.size()];
    double[] known = new double[waits.length];
    int count = 0;
    int started = 0;
    for (int i = 0; i < waits.length; i++) {
      Observation one = series.all.get(i);
      if (one.skipped()) {
        continue;
      }
      long notBefore = profile.notBefore(series.taskSchedule, one.cycle());
      long free = Math.max(notBefore, one.ready());
      waits[i] =
          started++ < series.notBefore.since() || free == NONE
              ? Double.NaN
              : Math.max(0, one.start() - free);
      if (!Double.isNaN(waits[i])) {
        known[count++] = waits[i];
      }
    }
    if (count > 0) {
      Arrays.sort(known, 0, count);
      known = Arrays.copyOf(known, count);
      profile.usualWait = Math.round(Quantiles.ofSorted(known, 0.5));
      profile.longWait = Math.round(Quantiles.ofSorted(known, 0.9));
      for (int i = count - 1; i >= 0 && known[i] > profile.longWait + 10; i--) {
        overruns.addExtraWait(Math.min(Recoveries.LONGEST_REPAIR, known[i] - profile.usualWait));
      }
    }
    for (int i = 0; i < waits.length; i++) {
      waits[i] = Math.min(waits[i], (double) (profile.usualWait + Recoveries.LONGEST_REPAIR));
    }
    return waits;
  }

  /**
   * One value for each past day. Days without one reuse the task's values, newest first, so that
   * tasks with the same gaps reuse the same days.
   *
   * @param mostLent the cap on a borrowed value
   */
  private float[] byNight(TaskSeries series, double[] values, double mostLent) {
    float[] table = new float[historyDays];
    Arrays.fill(table, Float.NaN);
    float[] newestFirst = new float[values.length];
    int count = 0;
    for (int i = values.length - 1; i >= 0; i--) {
      int night = series.replayedAs(i);
      if (!Double.isNaN(values[i])) {
        newestFirst[count++] = (float) Math.min(values[i], mostLent);
        if (night < historyDays) {
          table[night] = (float) values[i];
        }
      }
    }
    int borrowed = 0;
    for (int night = 0; night < historyDays; night++) {
      if (Float.isNaN(table[night])) {
        table[night] = count == 0 ? 0 : newestFirst[borrowed++ % count];
      }
    }
    return table;
  }

  /** A profile for a task with no history: the median task's duration, with a very wide spread. */
  TaskProfile guess(double level, long origin) {
    TaskProfile profile = new TaskProfile();
    profile.level = level;
    profile.origin = origin;
    profile.noise = 1;
    profile.waits = new float[historyDays];
    profile.ratios = new float[historyDays];
    for (int night = 0; night < historyDays; night++) {
      profile.ratios[night] =
          (float) Math.exp(Logistic.quantile((0.5 + night * 0.618034) % 1 * 0.96 + 0.02));
    }
    return profile;
  }

  Overruns overruns() {
    return overruns.build();
  }

  List<LastingChange> changes() {
    return List.copyOf(changes);
  }
}
