package dev.daybreak.watch;

import dev.daybreak.core.run.State;
import java.util.BitSet;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Ordering;
import dev.daybreak.core.run.Trigger;
import java.util.ArrayList;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.graph.Task;
import static dev.daybreak.core.time.Times.MINUTE;
import dev.daybreak.core.graph.Schedule;
import java.util.Optional;
import java.util.List;
import dev.daybreak.core.settings.Settings;
import java.util.Map;
import dev.daybreak.core.schedule.Recurrence;
import java.util.HashMap;
import dev.daybreak.core.History;
import static dev.daybreak.core.time.Times.NONE;
import java.util.stream.IntStream;
import dev.daybreak.core.run.Attempt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/**
 * Gives each run of a frequent task a cycle of its own, where its sender names them all for the
 * date. Otherwise the morning's first success would stand for the whole day.
 */
final class TimedCycles {
  private static final long SKEW = 2 * MINUTE;

  /** For each task whose cycles are replaced, its stated firings; empty if it states none. */
  private final Map<String, Optional<Recurrence>> firings = new HashMap<>();

  TimedCycles(History history) {
    Graph graph = history.graph();
    BitSet recurring = graph.ancestry(history.settings().deadlines().stream().filter(deadline -> !deadline.onceADay()).flatMap(deadline -> deadline.tasks().stream()).toList());
    Map<String, List<Attempt>> dated = new HashMap<>();
    history.attempts().stream().filter(row -> row.cycle().dated() && row.trigger() == Trigger.SCHEDULED && row.state() == State.SUCCESS && row.part().isEmpty())
        .filter(row -> recurring.get(graph.id(row.task())))
        .forEach(row -> dated.computeIfAbsent(row.task(), task -> new ArrayList<>()).add(row));
    for (int task : new Ordering(graph).upstreamFirst()) {
      Optional<Recurrence> stated = stated(graph.task(task), history.settings());
      if (stated.isPresent()) {
        firings.put(graph.name(task), stated);
      } else if (graph.task(task).schedule() == null && succeedsSeveralTimesADay(dated.getOrDefault(graph.name(task), List.of()))) {
        firings.put(graph.name(task), IntStream.range(graph.firstEdge(task), graph.endEdge(task)).mapToObj(edge -> firings.getOrDefault(graph.edge(edge).upstream(), Optional.empty())).flatMap(Optional::stream).findFirst());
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

  /** A rerun repeats a date now and then. A frequent task repeats most of its dates. */
  private static boolean succeedsSeveralTimesADay(List<Attempt> successes) {
    long dates = successes.stream().map(Attempt::cycle).distinct().count();
    long runs = successes.stream().mapToLong(Attempt::began).distinct().count();
    return runs >= 3 && runs >= 1.5 * dates;
  }

  /** The same list if nothing changes. */
  List<Attempt> apply(List<Attempt> rows) {
    if (firings.isEmpty() || rows.stream().noneMatch(this::changes)) {
      return rows;
    }
    // A row with no time cannot say which of the day's runs it is about.
    return rows.stream().filter(row -> !changes(row) || row.opened() != NONE).map(row -> changes(row) ? timed(row) : row).toList();
  }

  private boolean changes(Attempt row) {
    return row.cycle().dated() && row.trigger() != Trigger.BACKFILL && firings.containsKey(row.task());
  }

  private Attempt timed(Attempt row) {
    long opened = row.opened();
    long firing = requireNonNull(firings.get(row.task())).map(times -> times.atOrBefore(opened + SKEW)).orElse(NONE);
    // Attempts were numbered through the day. As attempt 1, a later start makes a retry.
    return row.withCycle(Cycle.at(firing != NONE ? firing : opened - Math.floorMod(opened, MINUTE))).withNumber(1);
  }
}
