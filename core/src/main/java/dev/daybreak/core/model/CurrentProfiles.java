package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Mechanism;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks' profiles, changed by what their newest runs show. A frequent task runs many times
 * between two fits, so its profiles follow each new run. Whatever it did just before the last fit
 * would otherwise be expected of it all day.
 */
final class CurrentProfiles {
  /** So many earlier starts in a row move a learned earliest start. Later ones show as waits. */
  private static final int MOVED_STARTS = 3;

  private static final int MOST_RUNS_READ = 48;

  /**
   * A task's profiles. It is immutable, so threads may race to store one.
   *
   * @param version the {@link RunChanges#version} at which it was last found to be current
   * @param changes how many rows the task and its upstream tasks had had
   */
  private record Updated(long version, long changes, List<TaskProfile> byHour) {}

  private final TaskProfile[][] fitted;
  private final double ordinaryLoad;
  private final int mostRunsRead;
  private final Set<LocalDate> excluded;

  /** The tasks that do no work, such as sensors. They start when their wait ends. */
  private final BitSet onlyWait;

  private final BitSet frequent = new BitSet();
  private final @Nullable Updated[] updates;

  /** The profiles of the tasks that are not frequent are changed in place, once. */
  CurrentProfiles(
      TaskSchedules schedules,
      TaskProfile[][] fitted,
      BitSet onlyWait,
      double ordinaryLoad,
      LearningSettings learning) {
    this.fitted = fitted;
    this.onlyWait = onlyWait;
    this.ordinaryLoad = ordinaryLoad;
    excluded = learning.excluded();
    mostRunsRead = learning.uses(Mechanism.CHANGES_OF_DELAY) ? MOST_RUNS_READ : 0;
    updates = new Updated[fitted.length];
    for (int task = 0; task < fitted.length; task++) {
      if (fitted[task][0].runs > 0 && schedules.of(task).frequent()) {
        frequent.set(task);
      } else if (fitted[task][0].runs > 0) {
        delays(schedules, task).applyTo(fitted[task][0]);
      }
    }
  }

  TaskProfile of(TaskSchedules schedules, int task, long cycle) {
    int hour = hour(schedules, task, cycle);
    if (!frequent.get(task)) {
      return fitted[task][hour];
    }
    long version = schedules.changes().version();
    Updated known = updates[task];
    if (known == null || known.version() != version) {
      Graph graph = schedules.graph();
      long changes = schedules.runs(task).changes();
      for (int edge = graph.firstEdge(task); edge < graph.endEdge(task); edge++) {
        changes += schedules.runs(graph.upstream(edge)).changes();
      }
      known =
          new Updated(
              version,
              changes,
              known != null && known.changes() == changes
                  ? known.byHour()
                  : update(schedules, task));
      updates[task] = known;
    }
    return known.byHour().get(hour);
  }

  private int hour(TaskSchedules schedules, int task, long cycle) {
    return fitted[task].length == 1
        ? 0
        : HoursOfDay.of(schedules.of(task), schedules.of(task).firingOf(cycle).scheduled());
  }

  /** A run's success if the model may learn from it, or null. */
  private @Nullable Attempt success(TaskSchedules schedules, int task, Run run) {
    Attempt success = run.success();
    return success != null
            && success.trigger() == Trigger.SCHEDULED
            && (onlyWait.get(task) ? success.end() != NONE : success.timed())
            && (excluded.isEmpty()
                || !excluded.contains(
                    LocalDate.ofEpochDay(schedules.of(task).namedDay(run.cycle().second()))))
        ? success
        : null;
  }

  private long start(int task, Run run, Attempt success) {
    return onlyWait.get(task) ? success.end() : run.firstStart();
  }

  /**
   * Each run is compared with its own hour's profile, and a change is taken to hold for all hours.
   */
  private List<TaskProfile> update(TaskSchedules schedules, int task) {
    TaskSchedule schedule = schedules.of(task);
    TaskRuns runs = schedules.runs(task);
    TaskProfile main =
        Collections.max(Arrays.asList(fitted[task]), Comparator.comparingInt(TaskProfile::runs));
    DurationLevel level = main.fittedLevel == null ? null : new DurationLevel(main.fittedLevel);
    List<Long> startsAfterEarliest = new ArrayList<>();
    long learnedUpTo =
        Arrays.stream(fitted[task]).mapToLong(one -> one.lastCycle).max().orElseThrow();
    for (int i = runs.floor(learnedUpTo) + 1; i < runs.size(); i++) {
      long cycle = runs.cycle(i);
      Attempt success = success(schedules, task, runs.get(i));
      TaskProfile own = fitted[task][hour(schedules, task, cycle)];
      if (success != null && level != null && success.timed()) {
        level.add(
            main.level
                + own.surprise(success.end() - success.start(), schedule.day(cycle), ordinaryLoad));
      }
      if (success != null && own.notBefore != NONE) {
        startsAfterEarliest.add(
            schedule.offset(cycle, start(task, runs.get(i), success)) - own.notBefore);
      }
    }
    double longer = level == null ? 0 : level.level - main.level;
    long earlier = earlierBy(startsAfterEarliest);
    RecentDelays delays = delays(schedules, task);
    IdentityHashMap<TaskProfile, TaskProfile> copies = new IdentityHashMap<>();
    return Arrays.stream(fitted[task])
        .map(
            old ->
                copies.computeIfAbsent(
                    old,
                    same -> {
                      TaskProfile copy = old.copy();
                      copy.level += longer;
                      copy.notBefore -= old.notBefore == NONE ? 0 : earlier;
                      delays.applyTo(copy);
                      return copy;
                    }))
        .toList();
  }

  private static long earlierBy(List<Long> startsAfterEarliest) {
    List<Long> newest =
        startsAfterEarliest.subList(
            Math.max(0, startsAfterEarliest.size() - MOVED_STARTS), startsAfterEarliest.size());
    return newest.size() == MOVED_STARTS && Collections.max(newest) < -MINUTE
        ? -Collections.min(newest)
        : 0;
  }

  private RecentDelays delays(TaskSchedules schedules, int task) {
    TaskRuns runs = schedules.runs(task);
    InputEnds inputs = new InputEnds(schedules);
    return new RecentDelays(
        () ->
            IntStream.range(0, Math.min(mostRunsRead, runs.size()))
                .map(age -> runs.size() - 1 - age)
                .filter(i -> !runs.caughtUp(i))
                .mapToObj(i -> delaysOf(schedules, inputs, task, runs.get(i)))
                .filter(Objects::nonNull)
                .iterator());
  }

  private RecentDelays.@Nullable Delays delaysOf(
      TaskSchedules schedules, InputEnds inputs, int task, Run run) {
    Attempt success = success(schedules, task, run);
    if (success == null) {
      return null;
    }
    long cycle = run.cycle().second();
    TaskProfile own = fitted[task][hour(schedules, task, cycle)];
    long start = start(task, run, success);
    long free =
        Math.max(own.notBefore(schedules.of(task), cycle), inputs.ready(task, cycle, start));
    boolean failed = run.failures() > 0 && !onlyWait.get(task);
    return new RecentDelays.Delays(
        own,
        free == NONE ? own.usualWait : Math.max(0, start - free),
        failed ? Math.max(0, success.start() - start) : 0,
        failed ? Observations.longestFailure(run) : 0);
  }
}
