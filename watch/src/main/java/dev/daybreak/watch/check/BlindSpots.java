package dev.daybreak.watch.check;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.TopologicalOrder;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.CheckPhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for what would make a forecast wrong or a page missing. */
final class BlindSpots {
  private static final int THIN_HISTORY = 5;
  private static final int RUNS_READ = 30;
  private static final long SKEW = MINUTE;

  private final FittedModel fit;
  private final Model model;
  private final Graph graph;
  private final TaskSchedules schedules;
  private final WallClock clock;
  private final List<DeadlineRecord> deadlines;
  private final BitSet watched;
  private final List<BlindSpot> found = new ArrayList<>();

  BlindSpots(FittedModel fit, List<DeadlineRecord> deadlines) {
    this.fit = fit;
    this.deadlines = deadlines;
    model = fit.model();
    graph = model.graph();
    schedules = model.schedules();
    clock = model.settings().clock();
    watched = graph.ancestry(model.settings().promisedTasks());
  }

  List<BlindSpot> find() {
    add(
        CheckPhrase.DEPENDENCY_LOOP.text(),
        CheckPhrase.DEPENDENCY_LOOP_ADVICE.text(),
        new TopologicalOrder(graph).loops().stream().map(loop -> String.join(" -> ", loop)));
    add(
        CheckPhrase.DEADLINE_USUALLY_MISSED.text(),
        CheckPhrase.DEADLINE_USUALLY_MISSED_ADVICE.text(),
        deadlines.stream()
            .filter(DeadlineRecord::usuallyMissed)
            .map(
                one ->
                    CheckPhrase.MET_TIMES.text(
                        one.deadline().name(), one.met(), one.occurrences())));
    add(
        CheckPhrase.KEEPS_MISSING.text(),
        CheckPhrase.KEEPS_MISSING_ADVICE.text(),
        deadlines.stream()
            .filter(DeadlineRecord::keepsMissing)
            .map(one -> CheckPhrase.LATE_IN_A_ROW.text(one.deadline().name(), one.lateInARow())));
    add(
        CheckPhrase.PROMISE_NOT_KEPT.text(),
        CheckPhrase.PROMISE_NOT_KEPT_ADVICE.text(),
        deadlines.stream()
            .flatMap(
                one ->
                    one.notes().linesToWrite().stream()
                        .map(
                            line ->
                                CommonPhrase.LABEL_AND_VALUE.text(one.deadline().name(), line))));
    add(
        CheckPhrase.DAYS_AFTER_DISAGREES.text(),
        CheckPhrase.DAYS_AFTER_DISAGREES_ADVICE.text(),
        deadlines.stream().flatMap(this::disagreements));
    add(
        CheckPhrase.SCHEDULE_NEVER_FIRES.text(),
        CheckPhrase.SCHEDULE_NEVER_FIRES_ADVICE.text(),
        deadlines.stream()
            .map(DeadlineRecord::deadline)
            .filter(deadline -> !fit.occurrenceFinder().neverFires(deadline).isEmpty())
            .map(
                deadline ->
                    CommonPhrase.LABEL_AND_VALUE.text(
                        deadline.name(), fit.occurrenceFinder().neverFires(deadline))));
    add(
        CheckPhrase.SCHEDULE_DISAGREES.text(),
        CheckPhrase.SCHEDULE_DISAGREES_ADVICE.text(),
        ContradictedSchedules.in(fit.occurrenceFinder()).stream()
            .map(
                task ->
                    graph.name(task) + ": " + requireNonNull(schedules.of(task).stated()).text()));
    add(
        CheckPhrase.SENSOR_OFFSET.text(),
        CheckPhrase.SENSOR_OFFSET_ADVICE.text(),
        watched.stream()
            .filter(model::sensor)
            .flatMap(task -> IntStream.range(graph.firstEdge(task), graph.endEdge(task)))
            .mapToObj(graph::edge)
            .filter(edge -> !edge.upstream().equals(edge.downstream()))
            .map(
                edge ->
                    CheckPhrase.WAITS.text(
                        edge.downstream(),
                        edge.upstream(),
                        edge.offset().nominal() == 0
                            ? SourcePhrase.NO_OFFSET.text()
                            : SourcePhrase.AT_OFFSET.text(edge.offset().text()))));
    add(
        CheckPhrase.CALENDAR_LACKS_YEAR.text(),
        CheckPhrase.CALENDAR_LACKS_YEAR_ADVICE.text(),
        model.settings().calendarGaps(model.fittedAt()).stream());
    add(
        CheckPhrase.DEADLINE_NEVER_DUE.text(),
        CheckPhrase.DEADLINE_NEVER_DUE_ADVICE.text(),
        deadlines.stream()
            .filter(
                one ->
                    one.occurrences() == 0
                        && schedules.changes().firstTime() < model.fittedAt() - 8 * DAY)
            .map(one -> one.deadline().name()));
    add(
        CheckPhrase.TASK_NO_HISTORY.text(),
        CheckPhrase.TASK_NO_HISTORY_ADVICE.text(),
        tasks(
            task -> (!schedules.external(task) || promised(task)) && successes(task) == 0,
            graph::name));
    add(
        CheckPhrase.UPSTREAM_TASK_EXTERNAL.text(),
        CheckPhrase.UPSTREAM_TASK_EXTERNAL_ADVICE.text(),
        tasks(task -> schedules.external(task) && !promised(task), graph::name));
    add(
        CheckPhrase.TASK_LITTLE_HISTORY.text(),
        CheckPhrase.TASK_LITTLE_HISTORY_ADVICE.text(),
        tasks(
            task -> successes(task) > 0 && successes(task) < THIN_HISTORY,
            task -> CheckPhrase.SUCCESSFUL.text(graph.name(task), successes(task))));
    add(
        CheckPhrase.TASK_RUNS_NO_PATTERN.text(),
        CheckPhrase.TASK_RUNS_NO_PATTERN_ADVICE.text(),
        tasks(task -> schedules.of(task).irregular(), graph::name));
    add(
        CheckPhrase.TASK_STOPPED_RUNNING.text(),
        CheckPhrase.TASK_STOPPED_RUNNING_ADVICE.text(),
        tasks(
            this::stopped,
            task ->
                CheckPhrase.LAST_CYCLE.text(
                    graph.name(task),
                    schedules
                        .runs(task)
                        .get(schedules.runs(task).size() - 1)
                        .cycle()
                        .text(clock))));
    add(
        CheckPhrase.RUN_STARTS_BEFORE_UPSTREAM.text(),
        CheckPhrase.RUN_STARTS_BEFORE_UPSTREAM_ADVICE.text(),
        watched.stream().boxed().flatMap(this::earlyStarts));
    add(
        CheckPhrase.TASK_BEHAVES_SENSOR.text(),
        CheckPhrase.TASK_BEHAVES_SENSOR_ADVICE.text(),
        tasks(task -> model.sensor(task) && !graph.task(task).sensor(), graph::name));
    add(
        CheckPhrase.DEADLINE_TASK_NO_UPSTREAM.text(),
        CheckPhrase.DEADLINE_TASK_NO_UPSTREAM_ADVICE.text(),
        tasks(
            task ->
                promised(task)
                    && graph.isRoot(task)
                    && graph.size() > model.settings().promisedTasks().size(),
            graph::name));
    int retries = model.recoveries().unstatedRetries();
    add(
        CheckPhrase.RETRIES_NOT_STATED.text(),
        CheckPhrase.RETRIES_NOT_STATED_ADVICE.text(),
        retries == 0 ? Stream.empty() : Stream.of(CheckPhrase.RETRIES_SEEN.text(retries)));
    return found;
  }

  private void add(Text title, Text advice, Stream<?> cases) {
    List<Text> all = cases.map(Text::ofValue).toList();
    if (!all.isEmpty()) {
      found.add(new BlindSpot(title, advice, all));
    }
  }

  private Stream<Object> tasks(IntPredicate test, IntFunction<Object> text) {
    return watched.stream().filter(test).mapToObj(text);
  }

  private boolean promised(int task) {
    return model.settings().deadlines().stream()
        .anyMatch(deadline -> deadline.tasks().contains(graph.name(task)));
  }

  /** Says so if days_after counts a run for a due that comes before it is fired. */
  private Stream<Text> disagreements(DeadlineRecord one) {
    Occurrence latest = one.latest();
    Integer daysAfter = one.deadline().daysAfter();
    long needed = latest == null ? 0 : Math.floorDiv(latest.firing() - latest.due(), DAY) + 1;
    return daysAfter == null || needed <= 0
        ? Stream.empty()
        : Stream.of(
            CheckPhrase.SET_HISTORY_SUGGESTS.text(
                one.deadline().name(), daysAfter, daysAfter + needed));
  }

  /** Counts a task's successful scheduled runs, and stops counting at {@code THIN_HISTORY}. */
  private int successes(int task) {
    TaskRuns runs = task < 0 ? TaskRuns.EMPTY : schedules.runs(task);
    int count = 0;
    for (int i = runs.size() - 1; i >= 0 && count < THIN_HISTORY; i--) {
      Attempt success = runs.get(i).success();
      count +=
          success != null && success.trigger() == Trigger.SCHEDULED && success.end() != NONE
              ? 1
              : 0;
    }
    return count;
  }

  /** Whether two expected runs after its last one are both long overdue. */
  private boolean stopped(int task) {
    TaskRuns runs = schedules.runs(task);
    if (runs.size() == 0) {
      return false;
    }
    TaskSchedule schedule = schedules.of(task);
    long last = schedule.firingOf(runs.cycle(runs.size() - 1)).scheduled();
    long next = schedule.next(last);
    return next != NONE
        && schedule.next(next) != NONE
        && schedule.next(next) + model.usualEndAfter(task, next)
            < model.fittedAt() - schedule.step() / 2
        && !model.edges().silentBranch(task);
  }

  private Stream<Text> earlyStarts(int task) {
    TriggerRule rule = graph.task(task).rule();
    if (model.sensor(task)
        || rule.needsOnlyOne()
        || rule == TriggerRule.ALWAYS
        || rule == TriggerRule.ONE_FAILED) {
      return Stream.empty();
    }
    return IntStream.range(graph.firstEdge(task), graph.endEdge(task))
        .filter(edge -> graph.upstream(edge) != graph.host(task))
        .mapToObj(edge -> earlyStarts(task, edge))
        .flatMap(Optional::stream);
  }

  private Optional<Text> earlyStarts(int task, int edge) {
    TaskRuns runs = schedules.runs(task);
    TaskRuns upstream = schedules.runs(graph.upstream(edge));
    Set<Run> early = new LinkedHashSet<>();
    int read = Math.min(RUNS_READ, runs.size());
    for (int i = runs.size() - 1; i >= runs.size() - read; i--) {
      Run run = runs.get(i);
      Attempt own = run.success();
      if (own != null && own.trigger() == Trigger.SCHEDULED && own.start() != NONE) {
        schedules.inputs(
            task,
            runs.cycle(i),
            edge,
            cycle -> {
              Run input = upstream.find(cycle);
              Attempt theirs = input == null ? null : input.success();
              if (theirs != null && theirs.ended() > own.start() + SKEW) {
                early.add(run);
              }
            });
      }
    }
    return early.stream()
        .findFirst()
        .map(
            latest ->
                CheckPhrase.STARTED_BEFORE_ENDED_RUNS.text(
                    graph.name(task),
                    graph.name(graph.upstream(edge)),
                    early.size(),
                    read,
                    latest.cycle().text(clock)));
  }
}
