package dev.daybreak.watch.replay;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TopologicalOrder;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.IntStream;

/**
 * Gives each run of a frequent task a cycle of its own, where its sender names them all for the
 * date. Otherwise the morning's first success would stand for the whole day.
 */
final class TimedCycles {
  private static final long SKEW = 2 * MINUTE;

  private final Graph graph;

  /** The tasks under deadlines that can fall due more than once a day. */
  private final BitSet recurring;

  /** For each task whose cycles are replaced, its stated firings; empty if it states none. */
  private final Map<String, Optional<Recurrence>> firings = new HashMap<>();

  /** When the runs began of each frequent task that has others inside it. */
  private final Map<Integer, NavigableSet<Long>> hostStarts = new ConcurrentHashMap<>();

  TimedCycles(History history) {
    Graph graph = history.graph();
    this.graph = graph;
    recurring =
        graph.ancestry(
            history.settings().deadlines().stream()
                .filter(deadline -> !deadline.onceADay())
                .flatMap(deadline -> deadline.tasks().stream())
                .toList());
    Map<String, List<Attempt>> dated = new HashMap<>();
    history.attempts().stream()
        .filter(
            row ->
                row.cycle().dated()
                    && row.trigger() == Trigger.SCHEDULED
                    && row.state() == AttemptState.SUCCESS
                    && row.part().isEmpty())
        .filter(row -> recurring.get(graph.id(row.task())) || row.fired() != NONE)
        .forEach(row -> dated.computeIfAbsent(row.task(), task -> new ArrayList<>()).add(row));
    for (int task : new TopologicalOrder(graph).upstreamFirst()) {
      Optional<Recurrence> stated =
          recurring.get(task) ? stated(graph.task(task), history.settings()) : Optional.empty();
      if (stated.isPresent()) {
        firings.put(graph.name(task), stated);
      } else if (graph.task(task).schedule() == null
          && succeedsSeveralTimesADay(dated.getOrDefault(graph.name(task), List.of()))) {
        firings.put(
            graph.name(task),
            IntStream.range(graph.firstEdge(task), graph.endEdge(task))
                .mapToObj(
                    edge -> firings.getOrDefault(graph.edge(edge).upstream(), Optional.empty()))
                .flatMap(Optional::stream)
                .findFirst());
      }
    }
  }

  private static Optional<Recurrence> stated(Task task, Settings settings) {
    WallClock clock = WallClock.of(requireNonNullElse(task.zone(), settings.zone()));
    if (task.schedule() instanceof Schedule.Cron cron && cron.clocks().length > 1) {
      return Optional.of(new Recurrence.Wall(cron, clock));
    }
    return Optional.empty();
  }

  /**
   * Tells a frequent task from a daily one with reruns. Reruns repeat a date only now and then, but
   * a frequent task repeats most of its dates.
   */
  private static boolean succeedsSeveralTimesADay(List<Attempt> successes) {
    long dates = successes.stream().map(Attempt::cycle).distinct().count();
    long runs =
        successes.stream()
            .mapToLong(row -> row.fired() != NONE ? row.fired() : row.began())
            .distinct()
            .count();
    return runs >= 3 && runs >= 1.5 * dates;
  }

  /** Whether a new row repeats a date, and so may show that its task runs several times a day. */
  boolean repeatsDate(Attempt row, Runs runs) {
    int task = graph.id(row.task());
    if (!row.cycle().dated()
        || row.state() != AttemptState.SUCCESS
        || row.trigger() != Trigger.SCHEDULED
        || task < 0
        || !(recurring.get(task) || row.fired() != NONE)
        || changes(row)) {
      return false;
    }
    Run run = runs.of(row.task()).find(row.cycle().second());
    Attempt earlier = run == null ? null : run.success();
    return earlier != null && row.part().isEmpty() && earlier.began() != row.began();
  }

  /**
   * Replaces the date cycles of frequent tasks with timed cycles. Returns the same list if nothing
   * changes.
   */
  List<Attempt> apply(List<Attempt> rows) {
    if (firings.isEmpty() || rows.stream().noneMatch(this::changes)) {
      return rows;
    }
    rows.stream()
        .filter(
            row ->
                changes(row)
                    && row.opened() != NONE
                    && !graph.inside(graph.id(row.task())).isEmpty())
        .forEach(
            row ->
                hostStarts
                    .computeIfAbsent(graph.id(row.task()), host -> new ConcurrentSkipListSet<>())
                    .add(row.opened()));
    // A row with no time cannot say which of the day's runs it is about.
    return rows.stream()
        .filter(row -> !changes(row) || row.opened() != NONE || row.fired() != NONE)
        .map(row -> changes(row) ? timed(row) : row)
        .toList();
  }

  private boolean changes(Attempt row) {
    return row.cycle().dated()
        && row.trigger() != Trigger.BACKFILL
        && firings.containsKey(row.task());
  }

  private Attempt timed(Attempt row) {
    // A run inside another task has the cycle of that task's run.
    int host = graph.host(graph.id(row.task()));
    Long hostStart =
        hostStarts.getOrDefault(host, Collections.emptyNavigableSet()).floor(row.opened() + 1);
    long opened = hostStart != null ? hostStart : row.opened();
    long firing =
        row.fired() != NONE
            ? row.fired()
            : requireNonNull(firings.get(hostStart != null ? graph.name(host) : row.task()))
                .map(times -> times.atOrBefore(opened + SKEW))
                .orElse(NONE);
    // The sender numbered attempts across the whole day, so reset the number. Another attempt 1
    // with a later start is read as a retry.
    return row.withCycle(Cycle.at(firing != NONE ? firing : opened - Math.floorMod(opened, MINUTE)))
        .withNumber(1);
  }
}
