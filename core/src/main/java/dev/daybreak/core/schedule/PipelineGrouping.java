package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.TopologicalOrder;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.WallClock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts tasks into pipelines. A task fires with an upstream task, unless it states another schedule
 * or its first runs had other cycles.
 */
final class PipelineGrouping {
  /** At most about this many tasks are read to tell when a pipeline's cycle began. */
  private static final int MOST_FIRST_TASKS = 8;

  private static final int RUNS_COMPARED = 24;

  /** The tasks of one pipeline. The first of {@code firstTasks} has the oldest runs. */
  record Group(
      @Nullable Schedule schedule,
      WallClock clock,
      List<Integer> firstTasks,
      List<Integer> tasks) {}

  private final Graph graph;
  private final TaskRuns[] runs;
  private final ZoneId zone;
  private final BitSet promised;
  private final IntPredicate settled;
  private final Group[] groupOf;

  /**
   * The tasks before a join. They are left out of some cycles without having a schedule of their
   * own.
   */
  private final BitSet branches = new BitSet();

  final List<Group> groups = new ArrayList<>();

  /** The tasks that are {@code settled} have been found to fire with an upstream task before. */
  PipelineGrouping(
      Graph graph, TaskRuns[] runs, ZoneId zone, BitSet promised, IntPredicate settled) {
    this.graph = graph;
    this.runs = runs;
    this.zone = zone;
    this.promised = promised;
    this.settled = settled;
    groupOf = new Group[graph.size()];
    int[] order = new TopologicalOrder(graph).upstreamFirst();
    for (int i = order.length - 1; i >= 0; i--) {
      if (graph.rule(order[i]).joinsBranches() || branches.get(order[i])) {
        IntStream.range(graph.firstEdge(order[i]), graph.endEdge(order[i]))
            .map(graph::upstream)
            .filter(task -> !promised.get(task))
            .forEach(branches::set);
      }
    }
    Arrays.stream(order).forEach(this::place);
    groups.removeIf(group -> group.tasks().isEmpty());
  }

  private void place(int task) {
    Schedule stated = graph.task(task).schedule();
    WallClock clock = WallClock.of(requireNonNullElse(graph.task(task).zone(), zone));
    Set<Group> upstream = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Group> fitting =
        IntStream.range(graph.firstEdge(task), graph.endEdge(task))
            .filter(edge -> graph.edge(edge).plain())
            .mapToObj(edge -> groupOf[graph.upstream(edge)])
            .filter(group -> group != null && upstream.add(group))
            .filter(
                group ->
                    !hasClock(stated)
                        || (Objects.equals(stated, group.schedule())
                            && clock.equals(group.clock())))
            .filter(group -> sharesCycles(task, group))
            .toList();
    Group own =
        fitting.stream()
            .max(
                Comparator.<Group, Boolean>comparing(group -> hasClock(group.schedule()))
                    .thenComparing(
                        group ->
                            first(group).size() > 0 && !isOlder(runs[task], first(group), 2 * DAY))
                    .thenComparingLong(group -> firstAge(first(group))))
            .orElse(null);
    if (own == null) {
      own = new Group(stated, clock, new ArrayList<>(List.of(task)), new ArrayList<>());
      groups.add(own);
    }
    for (Group other : fitting) {
      if (other.tasks() != own.tasks()
          && hasClock(own.schedule())
          && Objects.equals(own.schedule(), other.schedule())
          && own.clock().equals(other.clock())) {
        own = merge(own, other);
      }
    }
    join(task, own, promised.get(task));
  }

  private Group merge(Group one, Group other) {
    Group larger = one.tasks().size() >= other.tasks().size() ? one : other;
    Group smaller = larger.tasks() == one.tasks() ? other : one;
    smaller.tasks().forEach(task -> join(task, larger, smaller.firstTasks().contains(task)));
    smaller.tasks().clear();
    return larger;
  }

  private void join(int task, Group group, boolean read) {
    groupOf[task] = group;
    group.tasks().add(task);
    if (group.firstTasks().contains(task)) {
      return;
    }
    if (isOlder(runs[task], first(group), 0)) {
      group.firstTasks().add(0, task);
    } else if (read && group.firstTasks().size() < MOST_FIRST_TASKS) {
      group.firstTasks().add(task);
    }
  }

  static boolean hasClock(@Nullable Schedule schedule) {
    return schedule != null && !(schedule instanceof Schedule.Unscheduled);
  }

  private TaskRuns first(Group group) {
    return runs[group.firstTasks().get(0)];
  }

  private static boolean isOlder(TaskRuns one, TaskRuns other, long margin) {
    return one.size() > 0 && (other.size() == 0 || one.cycle(0) < other.cycle(0) - margin);
  }

  /** The least time from name to start among the first few runs. */
  private static long firstAge(TaskRuns some) {
    return IntStream.range(0, Math.min(3, some.size()))
        .filter(i -> some.get(i).opened(Trigger.SCHEDULED) != NONE)
        .mapToLong(i -> some.get(i).opened(Trigger.SCHEDULED) - some.cycle(i))
        .min()
        .orElse(NONE);
  }

  /**
   * Whether a task's first cycles were the pipeline's. A promised task must also have had most of
   * those, unlike a weekly report on a daily load.
   */
  private boolean sharesCycles(int task, Group group) {
    TaskRuns own = runs[task];
    TaskRuns first = first(group);
    if (own.size() == 0 || first.size() == 0) {
      return own.size() == 0 || hasClock(group.schedule());
    }
    List<Run> compared =
        IntStream.range(own.floor(first.cycle(0) - 1) + 1, own.size())
            .mapToObj(own::get)
            .filter(Run::scheduled)
            .limit(RUNS_COMPARED)
            .toList();
    if (compared.isEmpty() || settled.test(task)) {
      return hasClock(group.schedule())
          || settled.test(task)
          || own.get(0).cycle().dated() == first.get(0).cycle().dated();
    }
    long shared =
        compared.stream()
            .filter(
                run ->
                    first.find(run.cycle().second()) != null
                        && run.cycle().dated()
                            == first.get(first.floor(run.cycle().second())).cycle().dated())
            .count();
    long passedOver =
        first.floor(compared.get(compared.size() - 1).cycle().second())
            - first.floor(compared.get(0).cycle().second())
            + 1
            - shared;
    if (shared < 0.7 * compared.size()
        || passedOver < 2
        || branches.get(task)
        || hasClock(graph.task(task).schedule())) {
      return shared >= 0.7 * compared.size();
    }

    List<PipelineRun> begun =
        PipelineRun.since(NONE, List.of(own)).stream().filter(run -> run.began() != NONE).toList();
    AssumedSchedule rhythm =
        FirstRunAssumptions.of(NONE, null, group.clock(), begun, new CycleNaming(true, false, 0))
            .assumed();
    if (rhythm == null) {
      return !promised.get(task) || 2 * passedOver <= shared;
    }
    long span =
        compared.get(compared.size() - 1).cycle().second() - compared.get(0).cycle().second();
    long began = begun.get(0).began();
    long slack = span / (shared + passedOver) / 2;
    long expected = rhythm.times().between(began - slack, began + span + slack).count();
    return expected > 1.1 * shared + 1 || expected >= shared + passedOver - 1;
  }
}
