package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Pool;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.TaskRuns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How many of a pool's slots were in use over time, from every attempt: failed ones and backfills
 * too.
 */
final class PoolHistory {
  /** A slot that is free for no longer than this was only being handed from one run to the next. */
  private static final long HANDOVER = MINUTE;

  record Use(int task, Attempt attempt, int slots) {}

  final Pool pool;
  final List<Use> uses = new ArrayList<>();

  /** The slots in use from each instant on. */
  final NavigableMap<Long, Integer> used = new TreeMap<>();

  /**
   * For each number of slots, the spans in which so many were not to be had, as an end for each
   * start.
   */
  private final Map<Integer, NavigableMap<Long, Long>> fullSpans = new HashMap<>();

  PoolHistory(Model model, Pool pool, long from, long now) {
    this.pool = pool;
    for (int task : pool.tasks()) {
      TaskRuns runs = model.schedules().runs(task);
      IntStream.range(0, model.slots(task) == 0 ? 0 : runs.size())
          .mapToObj(runs::get)
          .flatMap(run -> run.rows().stream())
          .filter(row -> row.timed() && row.end() >= from && row.end() <= now)
          .forEach(row -> uses.add(new Use(task, row, model.slots(task))));
    }
    for (Use use : uses) {
      used.merge(use.attempt().start(), use.slots(), Integer::sum);
      used.merge(use.attempt().end(), -use.slots(), Integer::sum);
    }
    int level = 0;
    for (Map.Entry<Long, Integer> step : used.entrySet()) {
      level += step.getValue();
      step.setValue(level);
    }
  }

  private NavigableMap<Long, Long> fullSpans(int slots) {
    return fullSpans.computeIfAbsent(
        slots,
        same -> {
          NavigableMap<Long, Long> spans = new TreeMap<>();
          long since = NONE;
          for (Map.Entry<Long, Integer> step : used.entrySet()) {
            boolean full = step.getValue() + slots > pool.size();
            if (full && since == NONE) {
              since =
                  !spans.isEmpty() && step.getKey() - spans.lastEntry().getValue() <= HANDOVER
                      ? spans.lastKey()
                      : step.getKey();
            } else if (!full && since != NONE) {
              spans.put(since, step.getKey());
              since = NONE;
            }
          }
          return spans;
        });
  }

  /**
   * How much of a run's wait was for a slot: the part from when the pool filled up, if it stayed
   * full until the run started.
   */
  long slotWait(long free, long start, int slots) {
    Map.Entry<Long, Long> full = fullSpans(slots).lowerEntry(start);
    return full == null || full.getValue() + HANDOVER < start
        ? 0
        : Math.max(0, Math.min(start, full.getValue()) - Math.max(free, full.getKey()));
  }

  /** The first instant, from {@code time} on, at which the pool had room. */
  long nextRoom(long time, int slots) {
    Map.Entry<Long, Long> full = fullSpans(slots).floorEntry(time);
    return full == null ? time : Math.max(time, full.getValue());
  }

  /**
   * When an attempt asked for its slots. If its row does not say, and it took over a slot of a full
   * pool, it may have been queued since the pool filled up.
   */
  long askedAt(Use use) {
    long start = use.attempt().start();
    Map.Entry<Long, Long> full = fullSpans(use.slots()).lowerEntry(start);
    return use.attempt().queued() != NONE
        ? Math.min(start, use.attempt().queued())
        : full != null && full.getValue() + HANDOVER >= start ? full.getKey() : start;
  }
}
