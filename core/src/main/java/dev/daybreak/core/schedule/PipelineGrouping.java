package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.TopologicalOrder;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.RunChanges;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts tasks into pipelines. A task joins the pipeline of an upstream task if it states no other
 * schedule and has had the same cycles. First tasks that are linked and fire together share one.
 */
final class PipelineGrouping {
  /** At most this many first tasks are read to tell when a pipeline's cycle began. */
  private static final int MOST_FIRST_TASKS = 8;

  private static final int MOST_GROUPS_TRIED = 16;
  private static final int RUNS_COMPARED = 24;

  /** The tasks of one pipeline. */
  static final class Group {
    final @Nullable Schedule schedule;
    final WallClock clock;
    final List<Integer> firstTasks = new ArrayList<>();
    final List<Integer> tasks = new ArrayList<>();

    Group(@Nullable Schedule schedule, WallClock clock) {
      this.schedule = schedule;
      this.clock = clock;
    }
  }

  private final Graph graph;
  private final TaskRuns[] runs;
  private final ZoneId zone;
  private final BitSet promised;
  private final @Nullable Group[] groupOf;
  private final int[] linkedTo;

  /** The tasks that lead only to a join of branches, of which some may not be taken. */
  private final BitSet beforeJoin = new BitSet();

  private final Map<Integer, List<Group>> byComponent = new HashMap<>();

  /** In order of creation, which puts those that have runs first. */
  final List<Group> groups = new ArrayList<>();

  PipelineGrouping(Graph graph, TaskRuns[] runs, ZoneId zone, BitSet promised) {
    this.graph = graph;
    this.runs = runs;
    this.zone = zone;
    this.promised = promised;
    groupOf = new Group[graph.size()];
    linkedTo = IntStream.range(0, graph.size()).toArray();
    for (int task = 0; task < graph.size(); task++) {
      for (int upstream : plainUpstream(task)) {
        linkedTo[component(task)] = component(upstream);
      }
    }
    int[] order = new TopologicalOrder(graph).upstreamFirst();
    findBranches(order);
    // Place tasks with stated schedules and long histories first, so that new tasks join their
    // pipelines.
    Arrays.stream(order)
        .filter(
            task ->
                runs[task].size() > 0
                    && Arrays.stream(plainUpstream(task))
                        .noneMatch(upstream -> asOld(upstream, task)))
        .boxed()
        .sorted(
            Comparator.<Integer, Boolean>comparing(task -> schedule(task) == null)
                .thenComparing(task -> -runs[task].size()))
        .forEach(this::placeFirst);
    Arrays.stream(order)
        .filter(task -> runs[task].size() > 0 && groupOf[task] == null)
        .forEach(this::place);
    Arrays.stream(order).filter(task -> groupOf[task] == null).forEach(this::place);
  }

  private void findBranches(int[] upstreamFirst) {
    BitSet needed = (BitSet) promised.clone();
    for (int i = upstreamFirst.length - 1; i >= 0; i--) {
      int task = upstreamFirst[i];
      beforeJoin.set(task, beforeJoin.get(task) && !needed.get(task));
      boolean joins = graph.task(task).rule().joinsBranches();
      for (int edge = graph.firstEdge(task); edge < graph.endEdge(task); edge++) {
        (graph.edge(edge).plain() && (joins || beforeJoin.get(task)) ? beforeJoin : needed)
            .set(graph.upstream(edge));
      }
    }
  }

  private int component(int task) {
    int top = task;
    while (linkedTo[top] != top) {
      linkedTo[top] = linkedTo[linkedTo[top]];
      top = linkedTo[top];
    }
    return top;
  }

  private int[] plainUpstream(int task) {
    return IntStream.range(graph.firstEdge(task), graph.endEdge(task))
        .filter(edge -> graph.edge(edge).plain())
        .map(graph::upstream)
        .filter(upstream -> upstream != task)
        .toArray();
  }

  /** The pipelines that edges link to a task, in any direction. */
  List<Group> neighbours(int task) {
    return byComponent.computeIfAbsent(component(task), same -> new ArrayList<>());
  }

  /** Null unless it states clock times. */
  @Nullable Schedule schedule(int task) {
    Schedule schedule = graph.task(task).schedule();
    return schedule instanceof Schedule.Unscheduled ? null : schedule;
  }

  WallClock clock(int task) {
    return WallClock.of(requireNonNullElse(graph.task(task).zone(), zone));
  }

  /** Whether an upstream task has enough history to show the schedule of a task. */
  private boolean asOld(int upstream, int task) {
    return runs[upstream].size() > 0
        && (runs[upstream].cycle(0) <= runs[task].cycle(Math.min(2, runs[task].size() - 1))
            || runs[upstream].size() >= RUNS_COMPARED);
  }

  private void place(int task) {
    Group best = null;
    long bestRank = NONE;
    Set<Group> tried = new HashSet<>();
    for (int upstream : plainUpstream(task)) {
      Group group = groupOf[upstream];
      if (group != null && tried.add(group) && mayFollow(task, group)) {
        long rank = rank(task, group);
        best = best == null || rank > bestRank ? group : best;
        bestRank = Math.max(bestRank, rank);
      }
    }
    if (best == null) {
      placeFirst(task);
    } else {
      join(task, best);
    }
  }

  private boolean mayFollow(int task, Group group) {
    boolean sameSchedule =
        schedule(task) == null
            || (Objects.equals(schedule(task), group.schedule) && clock(task).equals(group.clock));
    return sameSchedule
        && (runs[task].size() == 0
            || (asOld(group.firstTasks.get(0), task) && sharesCycles(task, group)));
  }

  /**
   * Ranks the pipelines that a task could join, highest best: one that is still running, then one
   * with a stated schedule, then the one that starts latest.
   */
  private long rank(int task, Group group) {
    TaskRuns first = runs[group.firstTasks.get(0)];
    if (first.size() == 0) {
      return group.schedule == null ? 0 : 1;
    }
    int newest =
        runs[task].size() == 0
            ? first.size() - 1
            : Math.max(0, first.floor(runs[task].cycle(runs[task].size() - 1)));
    boolean current =
        runs[task].size() == 0
            || first.cycle(first.size() - 1) >= runs[task].cycle(runs[task].size() - 1);
    return (current ? 4L << 40 : 0)
        + (group.schedule != null ? 2L << 40 : 0)
        + (1L << 39)
        + usualAge(first, newest);
  }

  /** The least time from name to start among a few runs, which one late run does not move. */
  private static long usualAge(TaskRuns some, int newest) {
    long age = NONE;
    for (int i = Math.max(0, newest - 2); i <= newest; i++) {
      long opened = some.get(i).opened(Trigger.SCHEDULED);
      age = Times.earlier(age, opened == NONE ? NONE : opened - some.cycle(i));
    }
    return age == NONE ? 0 : age;
  }

  /**
   * Whether a task's cycles are the pipeline's, and it has no less frequent schedule of its own.
   */
  private boolean sharesCycles(int task, Group group) {
    TaskRuns own = runs[task];
    TaskRuns first = runs[group.firstTasks.get(0)];
    int shared = 0;
    int compared = 0;
    long from = NONE;
    for (int i = own.size() - 1;
        i >= 0 && compared < RUNS_COMPARED && own.cycle(i) >= first.cycle(0);
        i--) {
      if (own.get(i).scheduled()) {
        Run run = first.find(own.cycle(i));
        compared++;
        shared += run != null && run.cycle().dated() == own.get(i).cycle().dated() ? 1 : 0;
        from = own.cycle(i);
      }
    }
    if (shared < 0.8 * compared || compared == 0) {
      return compared == 0
          && (schedule(task) != null || first.find(own.cycle(own.size() - 1)) != null);
    }
    List<Long> passedOver = new ArrayList<>();
    for (int i = first.floor(own.cycle(own.size() - 1)); i >= 0 && first.cycle(i) > from; i--) {
      if (first.get(i).scheduled()
          && first.get(i).success() != null
          && own.find(first.cycle(i)) == null) {
        passedOver.add(first.cycle(i));
      }
    }
    return schedule(task) != null
        || passedOver.size() < 2
        || beforeJoin.get(task)
        || !hasOwnRhythm(task, passedOver, compared);
  }

  /**
   * Whether a task that misses some of its pipeline's cycles has its own schedule, as a weekly
   * report on a daily load does. A branch that is taken irregularly has none, and stays in its
   * pipeline.
   */
  private boolean hasOwnRhythm(int task, List<Long> passedOver, int compared) {
    List<TaskRuns> own = List.of(runs[task]);
    FiringPattern pattern =
        new PatternLearner(FirstRun.since(NONE, own), clock(task)).learned(false);
    if (pattern == null) {
      return promised.get(task) && 2 * passedOver.size() > compared;
    }
    Pipeline alone =
        new Pipeline(
            new RunChanges(),
            own,
            null,
            pattern,
            clock(task),
            false,
            new CycleNaming(true, false, 0));
    long expected = passedOver.stream().filter(cycle -> alone.latestCycle(cycle) == cycle).count();
    return passedOver.size() - expected >= 2 && expected <= 0.1 * compared;
  }

  private void placeFirst(int task) {
    List<Group> near = neighbours(task);
    for (Group group : near.subList(0, Math.min(near.size(), MOST_GROUPS_TRIED))) {
      if (firesWith(task, group)) {
        join(task, group);
        if (group.firstTasks.size() < MOST_FIRST_TASKS
            && runs[task].size() > 0
            && !isNew(task, group)) {
          group.firstTasks.add(task);
        }
        return;
      }
    }
    Group group = new Group(schedule(task), clock(task));
    group.firstTasks.add(task);
    groups.add(group);
    near.add(group);
    join(task, group);
  }

  private boolean isNew(int task, Group group) {
    return !asOld(task, group.firstTasks.get(0));
  }

  private boolean firesWith(int task, Group group) {
    TaskRuns own = runs[task];
    TaskRuns first = runs[group.firstTasks.get(0)];
    boolean sameSchedule =
        Objects.equals(schedule(task), group.schedule) && clock(task).equals(group.clock);
    if (own.size() == 0 || first.size() == 0) {
      return own.size() == 0 && sameSchedule && group.schedule != null;
    }
    if (!(sameSchedule || schedule(task) == null) || !sharesCycles(task, group)) {
      return false;
    }
    long apart =
        Math.abs(
            usualAge(own, own.size() - 1)
                - usualAge(first, Math.max(0, first.floor(own.cycle(own.size() - 1)))));
    return schedule(task) != null
        ? apart < DAY / 2
        : apart <= CycleNaming.PROMPT || isNew(task, group);
  }

  private void join(int task, Group group) {
    groupOf[task] = group;
    group.tasks.add(task);
  }
}
