package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.RunChanges;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.messages.TimePhrase;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every task's schedule, learned at one instant, and the rule for which upstream runs a run needs.
 */
public final class TaskSchedules {
  /** An expected run this much older than the run that waits for it is no longer waited for. */
  public static final long LONGEST_WAIT = 400 * DAY;

  private final Graph graph;
  private final RunChanges changes;
  private final long learnedAt;
  private final BitSet promised;
  private final TaskSchedule[] schedules;
  private final TaskRuns[] taskRuns;
  private final boolean[] sameCycle;
  private final BitSet endsOnItsDate;

  public TaskSchedules(Settings settings, Graph graph, Runs runs, long now) {
    this.graph = graph;
    changes = runs.changes();
    promised = new BitSet();
    endsOnItsDate = new BitSet();
    this.learnedAt = now;
    settings.promisedTasks().stream()
        .mapToInt(graph::id)
        .filter(task -> task >= 0)
        .forEach(promised::set);
    taskRuns = new TaskRuns[graph.size()];
    Arrays.setAll(taskRuns, task -> runs.of(graph.name(task)));
    schedules = new TaskSchedule[graph.size()];
    addPipelines(
        new PipelineGrouping(graph, taskRuns, settings.zone(), promised),
        new DaysOff(settings, graph));
    sameCycle = new boolean[graph.edgeCount()];
    IntStream.range(0, graph.size()).filter(this::lastEndedOnItsDate).forEach(endsOnItsDate::set);
    BitSet everyDate = new BitSet();
    IntStream.range(0, graph.size()).filter(this::hasEveryDate).forEach(everyDate::set);
    for (int task = 0; task < graph.size(); task++) {
      for (int edge = graph.firstEdge(task); edge < graph.endEdge(task); edge++) {
        int upstream = graph.upstream(edge);
        sameCycle[edge] =
            graph.edge(edge).plain()
                && taskRuns[task].size() > 0
                && taskRuns[upstream].size() > 0
                && (of(task).sharesPipelineWith(of(upstream))
                    || (of(task).dated() && everyDate.get(upstream)));
      }
    }
  }

  private TaskSchedules(TaskSchedules live) {
    graph = live.graph;
    changes = live.changes.snapshot();
    learnedAt = live.learnedAt;
    promised = live.promised;
    sameCycle = live.sameCycle;
    endsOnItsDate = live.endsOnItsDate;
    taskRuns = new TaskRuns[graph.size()];
    Arrays.setAll(taskRuns, task -> live.taskRuns[task].snapshot());
    schedules = new TaskSchedule[graph.size()];
    Arrays.setAll(schedules, task -> new TaskSchedule(live.schedules[task], changes));
  }

  /** A copy with the runs as they are now, which never changes and which any thread may read. */
  public TaskSchedules snapshot() {
    return new TaskSchedules(this);
  }

  private boolean lastEndedOnItsDate(int task) {
    TaskRuns own = taskRuns[task];
    return of(task).dated()
        && IntStream.range(Math.max(0, own.size() - 3), own.size())
            .mapToObj(i -> own.get(i).success())
            .anyMatch(
                success ->
                    success != null
                        && success.trigger() == Trigger.SCHEDULED
                        && success.ended() != NONE
                        && of(task).clock().wall(success.ended())
                            < success.cycle().second() + DAY - HOUR);
  }

  private boolean hasEveryDate(int task) {
    FiringPattern pattern = of(task).pipeline().pattern();
    return of(task).dated()
        && pattern != null
        && pattern.times() instanceof Recurrence.Wall
        && pattern.description().is(TimePhrase.DAILY);
  }

  private void addPipelines(PipelineGrouping grouping, DaysOff daysOff) {
    Map<CycleNaming, Integer> votes = new LinkedHashMap<>();
    for (PipelineGrouping.Group group : grouping.groups) {
      List<TaskRuns> first = group.firstTasks.stream().map(task -> taskRuns[task]).toList();
      List<FirstRun> history = FirstRun.since(NONE, first);
      FiringPattern pattern = pattern(group, new PatternLearner(history, group.clock));
      pattern =
          pattern == null
              ? null
              : daysOff.apply(pattern, group.tasks, history, group.clock, learnedAt);
      CycleNaming presumed =
          history.isEmpty()
              ? borrowedNaming(grouping, group, pattern, votes)
              : new CycleNaming(history.get(0).cycle().dated(), false, 0);
      boolean startsAtFiring =
          group.firstTasks.stream()
              .anyMatch(task -> graph.isRoot(task) && !graph.task(task).sensor());
      Pipeline pipeline =
          new Pipeline(
              changes, first, group.schedule, pattern, group.clock, startsAtFiring, presumed);
      if (!history.isEmpty() && pattern != null && !pattern.frequent()) {
        votes.merge(pipeline.naming(), 1, Integer::sum);
      }
      for (int task : group.tasks) {
        boolean statesIt = grouping.schedule(task) != null;
        Pipeline alone =
            taskRuns[task].size() > 0 || group.firstTasks.contains(task)
                ? null
                : new Pipeline(
                    changes,
                    List.of(taskRuns[task]),
                    grouping.schedule(task),
                    statesIt ? pattern : null,
                    group.clock,
                    false,
                    presumed);
        schedules[task] = new TaskSchedule(taskRuns[task], pipeline, alone, statesIt);
      }
    }
  }

  private @Nullable FiringPattern pattern(PipelineGrouping.Group group, PatternLearner learner) {
    if (group.schedule != null) {
      return learner.stated(group.schedule, learnedAt);
    }
    boolean isPromised = group.tasks.stream().anyMatch(promised::get);
    int first = group.firstTasks.get(0);
    boolean onDemand = graph.task(first).schedule() != null && graph.isRoot(first) && !isPromised;
    // A single run suggests a daily task only if the history is under three days old or a deadline
    // names the task. Otherwise the task may be monthly.
    boolean young = learnedAt - 3 * DAY < changes.firstTime();
    return onDemand ? null : learner.learned(young || isPromised);
  }

  /** A pipeline that has not run names its cycles as its neighbours do, or else as most do. */
  private CycleNaming borrowedNaming(
      PipelineGrouping grouping,
      PipelineGrouping.Group group,
      @Nullable FiringPattern pattern,
      Map<CycleNaming, Integer> votes) {
    boolean frequent = pattern != null && pattern.frequent();
    for (PipelineGrouping.Group other : grouping.neighbours(group.firstTasks.get(0))) {
      TaskSchedule theirs = schedules[other.firstTasks.get(0)];
      if (theirs != null
          && theirs.everScheduled()
          && theirs.regular()
          && theirs.frequent() == frequent) {
        long firing = theirs.next(learnedAt);
        long own =
            pattern == null || firing == NONE
                ? NONE
                : pattern.times().atOrBefore(firing + theirs.step() / 4);
        CycleNaming naming = theirs.pipeline().naming();
        if (own == NONE || naming.previous()) {
          return naming;
        }
        // It may fire on the evening before its neighbour and still use the same cycle names.
        long lag =
            naming.dated()
                ? (group.clock.day(own) - theirs.clock().day(firing)) * DAY
                : own - firing;
        return new CycleNaming(naming.dated(), false, naming.lag() + lag);
      }
    }
    return votes.entrySet().stream()
        .filter(any -> !frequent)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(new CycleNaming(!frequent, false, 0));
  }

  public Graph graph() {
    return graph;
  }

  public RunChanges changes() {
    return changes;
  }

  public TaskRuns runs(int task) {
    return taskRuns[task];
  }

  public TaskSchedule of(int task) {
    return schedules[task];
  }

  /**
   * Of some tasks, the first of each pipeline whose newest runs did not keep its stated schedule.
   */
  public List<Integer> contradicted(BitSet among) {
    return among.stream()
        .filter(
            task ->
                of(task).pipeline().firstTasks().get(0).equals(taskRuns[task])
                    && of(task).contradicted())
        .boxed()
        .toList();
  }

  /** Whether a deadline names it. */
  public boolean promised(int task) {
    return promised.get(task);
  }

  /** Whether a task has neither runs nor a schedule of its own, so nothing can be known of it. */
  public boolean external(int task) {
    return taskRuns[task].size() == 0 && !of(task).waitsForFiring();
  }

  /**
   * Whether an edge always joins runs of the same cycle. Most do, which lets graph walks skip the
   * lookup.
   */
  public boolean sameCycle(int edge) {
    return sameCycle[edge];
  }

  /** Passes on the cycle of each upstream run that a run waits for through one edge. */
  public void inputs(int task, long cycle, int edgeNumber, LongConsumer input) {
    if (sameCycle[edgeNumber]) {
      input.accept(cycle);
      return;
    }
    int upstream = graph.upstream(edgeNumber);
    Edge edge = graph.edge(edgeNumber);
    TaskSchedule own = of(task);
    TaskSchedule other = of(upstream);
    if (edge.plain() && own.sharesPipelineWith(other)) {
      // An upstream task with no runs is waited for only if this task has none either, as on a
      // pipeline's first run, and the upstream task is not a root.
      if (!external(upstream) || (runs(task).size() == 0 && !graph.isRoot(upstream))) {
        input.accept(cycle);
      }
      return;
    }
    if (external(upstream)) {
      return;
    }
    long upTo = upTo(own, other, cycle, edge.offset());
    long after = NONE;
    if (edge.span().nominal() > 0) {
      after =
          other.dated()
              ? upTo - edge.span().nominal()
              : edge.span().negated().addTo(upTo, own.clock());
    } else if (own.dated() && !other.dated()) {
      after = upTo(own, other, cycle - DAY, edge.offset());
      // A task that ends on its own date cannot be waiting for the rest of that date's runs.
      upTo =
          endsOnItsDate.get(task) && edge.plain()
              ? Math.min(upTo, own.firingOf(cycle).scheduled() - 1)
              : upTo;
    }
    long[] several = after == NONE ? null : other.cyclesBetween(after, upTo);
    if (several != null && (several.length > 0 || edge.span().nominal() > 0)) {
      Arrays.stream(several).filter(one -> upstream != task || one != cycle).forEach(input);
      return;
    }
    long latest = other.latestCycle(upTo);
    if (latest != NONE && latest > upTo - LONGEST_WAIT) {
      input.accept(latest);
    }
  }

  /** A cycle plus an offset, in the upstream task's naming. A date extends to its last second. */
  private static long upTo(TaskSchedule own, TaskSchedule other, long cycle, TimeOffset offset) {
    if (own.dated()) {
      return other.dated()
          ? cycle + offset.nominal()
          : own.clock().instant(cycle + DAY + offset.days() * DAY) + offset.seconds() - 1;
    }
    long instant = offset.addTo(cycle, own.clock());
    return other.dated() ? other.clock().wall(instant) : instant;
  }
}
