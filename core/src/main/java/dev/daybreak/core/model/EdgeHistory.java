package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What past cycles show about branches that leave no row when they are not taken. */
public final class EdgeHistory {
  private static final int RUNS_READ = 64;

  private static final int MOST_SIBLINGS = 32;

  private final TaskSchedules schedules;
  private final Graph graph;

  private final Map<Integer, NavigableSet<Long>> untaken;
  private final Map<Integer, Set<Integer>> siblings;

  EdgeHistory(TaskSchedules schedules, int[] upstreamFirst) {
    this.schedules = schedules;
    graph = schedules.graph();

    untaken = new HashMap<>();
    siblings = new HashMap<>();
    for (int i = upstreamFirst.length - 1; i >= 0; i--) {
      int task = upstreamFirst[i];
      for (int edge = graph.firstEdge(task); edge < graph.endEdge(task); edge++) {

        if (schedules.sameCycle(edge)
            && !schedules.hasOwnClock(task, edge)
            && graph.task(task).rule() != TriggerRule.ALL_DONE) {
          noteUntaken(task, graph.upstream(edge));
        }
      }
    }
    if (!untaken.isEmpty()) {
      findSiblings();
    }
  }

  /** Copies what {@code learned} knows, but reads runs from a snapshot. */
  EdgeHistory(EdgeHistory learned, TaskSchedules snapshot) {
    schedules = snapshot;
    graph = learned.graph;

    untaken = learned.untaken;
    siblings = learned.siblings;
  }

  /** The cycles in which a task went on although its upstream task had left no row. */
  private void noteUntaken(int task, int upstream) {
    TaskRuns own = schedules.runs(task);
    TaskRuns theirs = schedules.runs(upstream);
    List<Long> absent = new ArrayList<>();
    for (int i = own.size() - 1;
        i >= Math.max(0, own.size() - RUNS_READ) && own.cycle(i) > theirs.cycle(0);
        i--) {
      if (theirs.find(own.cycle(i)) == null
          && own.get(i).scheduled()
          && own.get(i).success() != null) {
        absent.add(own.cycle(i));
      }
    }
    untaken(task).stream()
        .filter(cycle -> cycle > theirs.cycle(0) && theirs.find(cycle) == null)
        .forEach(absent::add);
    // Under all_success, one absence is more likely a row that was lost.
    if (absent.size() >= (graph.task(task).rule() == TriggerRule.ALL_SUCCESS ? 2 : 1)) {
      untaken.computeIfAbsent(upstream, same -> new TreeSet<>()).addAll(absent);
    }
  }

  private void findSiblings() {
    Map<Integer, List<Integer>> downstream = new HashMap<>();
    for (int task = 0; task < graph.size(); task++) {
      for (int upstream : upstreamOf(task)) {
        downstream.computeIfAbsent(upstream, same -> new ArrayList<>()).add(task);
      }
    }
    for (int task : untaken.keySet()) {
      siblings.put(
          task,
          Stream.concat(
                  upstreamOf(task).stream()
                      .flatMap(parent -> downstream.getOrDefault(parent, List.of()).stream()),
                  downstream.getOrDefault(task, List.of()).stream()
                      .flatMap(child -> upstreamOf(child).stream()))
              .filter(other -> other != task)
              .limit(MOST_SIBLINGS)
              .collect(Collectors.toSet()));
    }
  }

  private List<Integer> upstreamOf(int task) {
    return IntStream.range(graph.firstEdge(task), graph.endEdge(task))
        .filter(schedules::sameCycle)
        .mapToObj(graph::upstream)
        .toList();
  }

  /** Whether a task is on a branch that leaves no row when it is not taken. */
  public boolean silentBranch(int task) {
    return !untaken.isEmpty() && untaken.containsKey(task);
  }

  /** The recent cycles in which its branch was not taken. */
  NavigableSet<Long> untaken(int task) {
    return untaken.getOrDefault(task, Collections.emptyNavigableSet());
  }

  /** Whether a task beside a silent branch has begun, which shows that the scheduler has chosen. */
  public boolean siblingBegan(int task, long cycle) {
    return siblings.getOrDefault(task, Set.of()).stream()
        .map(other -> schedules.runs(other).find(cycle))
        .anyMatch(run -> run != null && run.opened(Trigger.SCHEDULED) != NONE);
  }
}
