package dev.daybreak.watch.check;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Ordering;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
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
        "Dependency loop",
        "A deadline that waits for a loop is never shown as on track. Remove one edge, or give it an offset such as -1d.",
        new Ordering(graph).loops().stream().map(loop -> String.join(" -> ", loop)));
    add(
        "Deadline is usually missed",
        "It will page most of the time. Allow it more time, or shorten its critical path.",
        deadlines.stream()
            .filter(DeadlineRecord::usuallyMissed)
            .map(
                one ->
                    one.deadline().name()
                        + ": met "
                        + one.met()
                        + " of "
                        + one.occurrences()
                        + " times"));
    add(
        "days_after disagrees with history",
        "Due may be set against the wrong cycle. Remove days_after to have it inferred.",
        deadlines.stream().flatMap(this::disagreements));
    add(
        "Schedule never fires",
        "Its deadline is unknown, and nobody is called for it. Correct the schedule in tasks.csv.",
        deadlines.stream()
            .map(DeadlineRecord::deadline)
            .filter(deadline -> !fit.agenda().neverFires(deadline).isEmpty())
            .map(deadline -> deadline.name() + ": " + fit.agenda().neverFires(deadline)));
    add(
        "Schedule disagrees with history",
        "Its last runs did not start when its schedule says. Daybreak goes by the schedule, so correct it if it is wrong.",
        schedules.contradicted(watched).stream()
            .map(
                task ->
                    graph.name(task) + ": " + requireNonNull(schedules.of(task).stated()).text()));
    add(
        "Sensor's offset",
        "It decides which upstream run is waited for. If one is wrong, set it in edges.csv, or under the source's offsets.",
        watched.stream()
            .filter(model::sensor)
            .flatMap(task -> IntStream.range(graph.firstEdge(task), graph.endEdge(task)))
            .mapToObj(graph::edge)
            .filter(edge -> !edge.upstream().equals(edge.downstream()))
            .map(
                edge ->
                    edge.downstream()
                        + " waits for "
                        + edge.upstream()
                        + (edge.offset().nominal() == 0
                            ? " with no offset"
                            : " at " + edge.offset().text())));
    add(
        "Calendar lacks a year",
        "Holidays and make-up working days cannot be guessed.",
        model.settings().calendarGaps(model.fittedAt()).stream().map(Text::en));
    add(
        "Deadline has never been due",
        "No run of its tasks has counted toward it yet. Check its days, and its tasks' schedules.",
        deadlines.stream()
            .filter(
                one ->
                    one.occurrences() == 0
                        && schedules.runs().firstTime() < model.fittedAt() - 8 * DAY)
            .map(one -> one.deadline().name()));
    add(
        "Task has no history",
        "A deadline that names it is unknown; elsewhere its duration is a wide guess. Export its successful runs.",
        tasks(
            task -> (!schedules.external(task) || promised(task)) && successes(task) == 0,
            graph::name));
    add(
        "Upstream task is external",
        "It has neither runs nor a schedule, so it never blocks, and what is upstream of it is not watched. Export its runs.",
        tasks(task -> schedules.external(task) && !promised(task), graph::name));
    add(
        "Task has little history",
        "Its band is widened until it has more.",
        tasks(
            task -> successes(task) > 0 && successes(task) < THIN_HISTORY,
            task -> graph.name(task) + ": " + successes(task) + " successful"));
    add(
        "Task runs on no pattern",
        "Unless its deadline names the days, a run that never appears cannot be noticed. State its schedule in tasks.csv.",
        tasks(task -> schedules.of(task).irregular(), graph::name));
    add(
        "Task has stopped running",
        "It is still expected, so what is downstream waits for it. If it is gone, list it under retired or renamed.",
        tasks(
            this::stopped,
            task ->
                graph.name(task)
                    + ": last cycle "
                    + schedules
                        .runs(task)
                        .get(schedules.runs(task).size() - 1)
                        .cycle()
                        .text(clock)));
    add(
        "Run starts before its upstream ends",
        "The edge may be wrong or need an offset, or the task may be a sensor.",
        watched.stream().boxed().flatMap(this::earlyStarts));
    add(
        "Task behaves as a sensor",
        "It is treated as one: it waits, and is not blamed for its upstream. Set its kind to sensor in tasks.csv.",
        tasks(task -> model.sensor(task) && !graph.task(task).sensor(), graph::name));
    add(
        "Deadline's task has no upstream",
        "Trouble further up cannot be seen. Check its name in edges.csv.",
        tasks(
            task ->
                promised(task)
                    && graph.isRoot(task)
                    && graph.size() > model.settings().promisedTasks().size(),
            graph::name));
    int retries = model.recoveries().unstatedRetries();
    add(
        "Retries are not stated",
        "A failure is not taken as final until that many retries have failed. State retries in tasks.csv.",
        retries == 0
            ? Stream.empty()
            : Stream.of("history shows " + retries + " after nearly every failure"));
    return found;
  }

  private void add(String title, String advice, Stream<String> cases) {
    List<String> all = cases.toList();
    if (!all.isEmpty()) {
      found.add(new BlindSpot(title, advice, all));
    }
  }

  private Stream<String> tasks(IntPredicate test, IntFunction<String> text) {
    return watched.stream().filter(test).mapToObj(text);
  }

  private boolean promised(int task) {
    return model.settings().deadlines().stream()
        .anyMatch(deadline -> deadline.tasks().contains(graph.name(task)));
  }

  private Stream<String> disagreements(DeadlineRecord one) {
    Deadline deadline = one.deadline();
    return deadline.tasks().stream()
        .filter(
            task ->
                deadline.daysAfter() != null
                    && successes(graph.id(task)) > 0
                    && !schedules.of(graph.id(task)).frequent())
        .map(task -> fit.agenda().assignment(deadline, task))
        .filter(latest -> latest != null && latest.due() != latest.dueByClock())
        .map(
            latest ->
                deadline.name()
                    + ": set to "
                    + deadline.daysAfter()
                    + ", history suggests "
                    + (deadline.clock().day(latest.dueByClock()) - latest.countedFrom()))
        .distinct();
  }

  /** Counted only as far as matters. */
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

  private Stream<String> earlyStarts(int task) {
    Rule rule = graph.task(task).rule();
    if (model.sensor(task)
        || rule.needsOnlyOne()
        || rule == Rule.ALWAYS
        || rule == Rule.ONE_FAILED) {
      return Stream.empty();
    }
    return IntStream.range(graph.firstEdge(task), graph.endEdge(task))
        .mapToObj(edge -> earlyStarts(task, edge))
        .flatMap(Optional::stream);
  }

  private Optional<String> earlyStarts(int task, int edge) {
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
                graph.name(task)
                    + " started before "
                    + graph.name(graph.upstream(edge))
                    + " ended, in "
                    + early.size()
                    + " of "
                    + read
                    + " runs (latest: cycle "
                    + latest.cycle().text(clock)
                    + ")");
  }
}
