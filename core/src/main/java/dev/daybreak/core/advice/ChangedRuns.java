package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.SlotQueue;
import dev.daybreak.core.run.Trigger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;

/**
 * Replays past runs with one change. Every other run keeps the durations, failures and waits that
 * it really had.
 */
final class ChangedRuns {
  private ChangedRuns() {}

  /**
   * Each run's end if one task's runs had been shorter or had been allowed to start earlier. A run
   * in a pool moves only to a time at which the pool really had room.
   *
   * @param shorter the seconds that a run of the task saves
   * @param earlier the seconds by which the clock time that it waits for moves
   */
  static ToLongFunction<PastRun> ofTask(
      PastRuns past, int task, ToLongFunction<PastRun> shorter, long earlier) {
    Map<PastRun, Long> changed = new HashMap<>();
    ToLongFunction<PastRun> ends = run -> changed.getOrDefault(run, run.end);
    NavigableSet<PastRun> pending = new TreeSet<>(Comparator.comparingInt(run -> run.index));
    pending.addAll(past.of(task));
    for (PastRun run = pending.pollFirst(); run != null; run = pending.pollFirst()) {
      boolean own = run.task == task;
      long free =
          Math.max(
              run.notBefore == NONE ? NONE : run.notBefore - (own ? earlier : 0), run.ready(ends));
      long start = run.start;
      if (free != NONE && free < run.free()) {
        PoolHistory pool = past.poolOf(run);
        long asks = run.start - run.slotWait - (run.free() - free);
        start =
            pool == null
                ? asks
                : Math.min(run.start, pool.nextRoom(asks, past.model.slots(run.task)));
      }
      long end = run.end - (run.start - start) - (own ? shorter.applyAsLong(run) : 0);
      if (end < run.end) {
        changed.put(run, end);
        pending.addAll(run.readers);
      }
    }
    return ends;
  }

  /**
   * Each run's end in a simulation in which one pool has another size. Its slots go to whichever
   * run asked first.
   */
  static long[] withSlots(PastRuns past, PoolHistory history, int size) {
    SlotQueue queue = new SlotQueue(past.all.size());
    queue.setSize(history.pool, size);
    for (PastRun run : past.all) {
      boolean inPool = past.poolOf(run) == history;
      queue.set(
          run.index,
          new SlotQueue.SlotJob(
              inPool ? history.pool : null,
              past.model.slots(run.task),
              (double) (run.inputs.isEmpty() ? run.free() : run.notBefore),
              (double) (run.start - run.free() - (inPool ? run.slotWait : 0)),
              (double) (run.end - run.start),
              run.inputs.stream().mapToInt(input -> input.index).toArray(),
              run.firstIsEnough));
    }
    history.uses.stream()
        .filter(use -> use.attempt().trigger() == Trigger.BACKFILL)
        .forEach(
            use ->
                queue.add(
                    SlotQueue.SlotJob.alone(
                        history.pool,
                        use.slots(),
                        (double) history.askedAt(use),
                        (double) (use.attempt().end() - use.attempt().start()))));
    queue.play(Double.NEGATIVE_INFINITY);
    return past.all.stream()
        .mapToLong(run -> Math.round(queue.start(run.index)) + run.end - run.start)
        .toArray();
  }
}
