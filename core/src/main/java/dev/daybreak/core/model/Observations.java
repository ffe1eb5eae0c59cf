package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.LearningSettings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the past runs that the model may learn from. Tasks must be asked for upstream first. */
final class Observations {
  /** The seconds by which the clocks of different machines may disagree. */
  static final long SKEW = MINUTE;

  private static final int FEWEST = 8;

  /** A frequent task is learned from this many runs, or from a week's if that is more. */
  private static final int MOST_FREQUENT = 360;

  private final EdgeHistory edges;

  private final TaskSchedules schedules;
  private final InputEnds inputs;
  private final Set<Long> excluded;
  private final long windowSeconds;

  Observations(TaskSchedules schedules, EdgeHistory edges, LearningSettings learning) {
    this.edges = edges;
    this.schedules = schedules;
    inputs = new InputEnds(schedules);
    excluded = learning.excluded().stream().map(LocalDate::toEpochDay).collect(Collectors.toSet());
    windowSeconds = Math.max(learning.replayDays(), learning.usualDays()) * DAY;
  }

  /** The runs of the window that ends at the task's last one, oldest first. */
  List<Observation> of(int task, boolean sensor) {
    TaskRuns runs = schedules.runs(task);
    TaskSchedule taskSchedule = schedules.of(task);
    List<Observation> found = new ArrayList<>();
    long[] ends = new long[runs.size()];
    inputs.remember(task, ends);
    boolean arrives = knownByEnds(task);
    // If a task has only ever succeeded in manual runs, learn from those.
    boolean byHandTrains =
        IntStream.range(0, runs.size())
            .map(i -> runs.size() - 1 - i)
            .mapToObj(i -> runs.get(i).success())
            .noneMatch(success -> success != null && success.trigger() == Trigger.SCHEDULED);
    for (int i = runs.size() - 1; i >= 0; i--) {
      long age = found.isEmpty() ? 0 : found.get(0).cycle() - runs.cycle(i);
      if ((found.size() >= FEWEST && age >= windowSeconds)
          || (found.size() >= MOST_FREQUENT && taskSchedule.frequent() && age >= 7 * DAY)) {
        break;
      }
      Run run = runs.get(i);
      ends[i] = InputEnds.endOf(run);
      if (ends[i] == NONE && run.current() != null && run.current().state().finished()) {
        ends[i] = inputs.ready(task, runs.cycle(i), Long.MAX_VALUE - SKEW);
      }
      Observation one =
          (run.scheduled() || (!taskSchedule.everScheduled() && run.current() != null))
                  && !runs.caughtUp(i)
              ? observe(task, run, sensor || arrives, arrives, byHandTrains)
              : null;
      if (one != null && !isExcluded(one, taskSchedule)) {
        found.add(one);
      }
    }
    long oldest = found.isEmpty() ? Long.MAX_VALUE : found.get(found.size() - 1).cycle();
    edges.untaken(task).tailSet(oldest).forEach(cycle -> found.add(skipped(cycle, taskSchedule)));
    found.sort(Comparator.comparingLong(Observation::cycle));
    return found;
  }

  private static Observation skipped(long cycle, TaskSchedule schedule) {
    return new Observation(cycle, schedule.day(cycle), NONE, NONE, 0, 0, null, 0);
  }

  /** Whether most of its recent successes have an end and no start, as a file's arrival has. */
  boolean knownByEnds(int task) {
    TaskRuns runs = schedules.runs(task);
    int votes = 0;
    for (int i = Math.max(0, runs.size() - FEWEST); i < runs.size(); i++) {
      Attempt success = runs.get(i).success();
      votes += success == null || success.end() == NONE ? 0 : success.start() == NONE ? 1 : -1;
    }
    return votes > 0;
  }

  /** A run is excluded if either its cycle's date or the date it started on is excluded. */
  private boolean isExcluded(Observation one, TaskSchedule taskSchedule) {
    return !excluded.isEmpty()
        && (excluded.contains(taskSchedule.namedDay(one.cycle()))
            || (!one.skipped() && excluded.contains(taskSchedule.clock().day(one.start()))));
  }

  private @Nullable Observation observe(
      int task, Run run, boolean onlyWaits, boolean arrives, boolean byHandTrains) {
    TaskSchedule schedule = schedules.of(task);
    long cycle = run.cycle().second();
    Attempt current = requireNonNull(run.current());
    Attempt success = run.success();
    if (success == null && current.state() == AttemptState.SKIPPED) {
      return skipped(cycle, schedule);
    }
    if (arrives && success != null && success.end() != NONE) {
      success = success.with(AttemptState.SUCCESS, success.end(), success.end(), NONE);
    }
    boolean trains =
        success != null
            && (byHandTrains || success.trigger() == Trigger.SCHEDULED)
            && success.timed();
    boolean failed = run.failures() > 0 && (success != null || current.state().failure());
    // A sensor does no work, so it is taken to start when its wait ends.
    long start = onlyWaits && success != null ? success.end() : run.firstStart();
    // A start long before the cycle's own firing is a mistake in the row.
    boolean mistaken =
        start == NONE || (schedule.regular() && start < schedule.firingOf(cycle).actual() - DAY);
    if (mistaken || !(trains || (failed && !onlyWaits))) {
      return null;
    }
    long setback = success == null ? -1 : Math.max(0, Math.max(start, success.start()) - start);
    return new Observation(
        cycle,
        schedule.day(cycle),
        inputs.ready(task, cycle, start),
        start,
        setback,
        failed ? longestFailure(run) : 0,
        trains ? success : null,
        run.partCount());
  }

  static long longestFailure(Run run) {
    return run.rows().stream()
        .filter(row -> row.state().failure() && row.timed())
        .mapToLong(row -> row.end() - row.start())
        .reduce(1, Math::max);
  }

  /**
   * Whether its last runs all began before their upstream runs ended, and ended soon after them.
   */
  boolean behavesAsSensor(int task) {
    TaskRuns runs = schedules.runs(task);
    int waited = 0;
    for (int i = runs.size() - 1; i >= 0 && waited < 5; i--) {
      Attempt success = runs.get(i).success();
      if (success == null || !success.timed()) {
        continue;
      }
      long[] last = {NONE};
      inputs.forEach(task, runs.cycle(i), end -> last[0] = Math.max(last[0], end));
      if (last[0] <= success.start() + SKEW
          || success.end() < last[0]
          || success.end() > last[0] + 10 * MINUTE) {
        return false;
      }
      waited++;
    }
    return waited >= 3;
  }
}
