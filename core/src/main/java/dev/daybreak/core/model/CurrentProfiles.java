package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the profiles of frequent tasks up to date with the runs since the model was fitted. Such a
 * task runs many times between two fits, and whatever it did just before the last one would
 * otherwise be expected of it all day.
 */
final class CurrentProfiles {
  /** So many runs in a row at a new time move a learned earliest start. */
  private static final int MOVED_STARTS = 3;

  /**
   * A task's profiles when it had had so many {@link TaskRuns#changes}. It is immutable, so threads
   * may race to store one.
   */
  private record Updated(int changes, List<TaskProfile> byHour) {}

  private final TaskProfile[][] fitted;
  private final double ordinaryLoad;
  private final Set<LocalDate> excluded;

  /** For each frequent task, the profile that was learned from the most runs; else null. */
  private final @Nullable TaskProfile[] mains;

  private final @Nullable Updated[] updates;

  CurrentProfiles(TaskProfile[][] fitted, double ordinaryLoad, Set<LocalDate> excluded) {
    this.fitted = fitted;
    this.ordinaryLoad = ordinaryLoad;
    this.excluded = excluded;
    updates = new Updated[fitted.length];
    mains = new TaskProfile[fitted.length];
    Arrays.setAll(
        mains,
        task ->
            Arrays.stream(fitted[task])
                .filter(one -> one.fittedLevel != null)
                .max(Comparator.comparingInt(TaskProfile::runs))
                .orElse(null));
  }

  TaskProfile of(TaskSchedules schedules, int task, long cycle) {
    int hour = hour(schedules, task, cycle);
    TaskProfile main = mains[task];
    if (main == null) {
      return fitted[task][hour];
    }
    int changes = schedules.runs(task).changes();
    Updated known = updates[task];
    if (known == null || known.changes() != changes) {
      known = new Updated(changes, update(schedules, task, main));
      updates[task] = known;
    }
    return known.byHour().get(hour);
  }

  private int hour(TaskSchedules schedules, int task, long cycle) {
    return fitted[task].length == 1
        ? 0
        : HoursOfDay.of(schedules.of(task), schedules.of(task).firingOf(cycle).scheduled());
  }

  /**
   * Each run is compared with its own hour's profile, and a change is taken to hold for all hours.
   */
  private List<TaskProfile> update(TaskSchedules schedules, int task, TaskProfile main) {
    TaskSchedule schedule = schedules.of(task);
    TaskRuns runs = schedules.runs(task);
    DurationLevel level = new DurationLevel(requireNonNull(main.fittedLevel));
    List<Long> startDelays = new ArrayList<>();
    long learnedUpTo =
        Arrays.stream(fitted[task]).mapToLong(one -> one.lastCycle).max().orElseThrow();
    for (int i = runs.floor(learnedUpTo) + 1; i < runs.size(); i++) {
      long cycle = runs.cycle(i);
      Attempt success = runs.get(i).success();
      if (success == null
          || success.trigger() != Trigger.SCHEDULED
          || !success.timed()
          || excluded.contains(LocalDate.ofEpochDay(schedule.namedDay(cycle)))) {
        continue;
      }
      TaskProfile own = fitted[task][hour(schedules, task, cycle)];
      level.add(
          main.level
              + own.surprise(success.end() - success.start(), schedule.day(cycle), ordinaryLoad));
      if (own.notBefore != NONE) {
        startDelays.add(schedule.offset(cycle, runs.get(i).firstStart()) - own.notBefore);
      }
    }
    long later = startMove(startDelays, schedules.graph().isRoot(task));
    IdentityHashMap<TaskProfile, TaskProfile> moved = new IdentityHashMap<>();
    return Arrays.stream(fitted[task])
        .map(
            old ->
                moved.computeIfAbsent(
                    old,
                    same ->
                        old.moved(
                            level.level - main.level,
                            old.notBefore == NONE ? NONE : old.notBefore + later)))
        .toList();
  }

  /**
   * The seconds by which the earliest start has moved. A late start of a task with inputs may be
   * theirs, so it shows nothing.
   */
  private static long startMove(List<Long> delays, boolean root) {
    if (delays.size() < MOVED_STARTS) {
      return 0;
    }
    List<Long> newest = delays.subList(delays.size() - MOVED_STARTS, delays.size());
    long least = Collections.min(newest);
    return Collections.max(newest) < -MINUTE || (root && least > MINUTE) ? least : 0;
  }
}
