package dev.daybreak.probe;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/**
 * One executor's figures. Every task that it took is pending, running, completed, cancelled or
 * rejected.
 */
final class ExecutorCounts extends MeteredExecutor {
  final LongAdder offered = new LongAdder();
  final LongAdder neverStarted = new LongAdder();
  final LongAdder started = new LongAdder();
  final LongAdder completed = new LongAdder();
  final LongAdder cancelled = new LongAdder();
  final LongAdder failed = new LongAdder();
  final LongAdder rejected = new LongAdder();
  final LongAdder overflows = new LongAdder();

  /** Completed runs that may have failed without the executor being told. */
  final LongAdder unobserved = new LongAdder();

  /**
   * Periodic tasks that ended with an exception, less those that were scheduled after that and may
   * replace them.
   */
  final AtomicLong died = new AtomicLong();

  final Set<TaskTracker> running = ConcurrentHashMap.newKeySet();
  final LongAccumulator longestNanos = new LongAccumulator(Math::max, 0);

  /**
   * A scheduled executor's tasks that have not ended. They are kept because it cancels them on
   * shutdown without any callback.
   */
  final Map<TaskTracker, Future<?>> outstanding = new ConcurrentHashMap<>();

  final LongAdder latencyNanos = new LongAdder();
  final LongAdder executionNanos = new LongAdder();

  ExecutorCounts(String kind, String name, ExecutorService executor) {
    super(kind, name, executor);
  }

  /** A task's later steps are read first, so that none shows as completed before it has started. */
  @Override
  Map<String, Long> figures() {
    long failures = failed.sum();
    long done = completed.sum();
    long begun = started.sum();
    long left = begun + neverStarted.sum();
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("pending", Math.max(0, offered.sum() - left));
    figures.put("started", begun);
    figures.put("completed", done);
    figures.put("cancelled", cancelled.sum());
    figures.put("failed", failures);
    figures.put("rejected", rejected.sum());
    figures.put("running", Math.max(0, left - done - cancelled.sum() - rejected.sum()));
    if (kind.equals("executor")) {
      figures.put("overflows", overflows.sum());
    } else {
      figures.put("overdue", outstanding.keySet().stream().filter(TaskTracker::overdue).count());
      figures.put("died", died.get());
    }
    figures.put("unobserved", unobserved.sum());
    long now = System.nanoTime();
    figures.put(
        "oldestRunningTime",
        running.stream().mapToLong(ticket -> now - ticket.began()).reduce(0, Math::max)
            / NANOS_A_MILLI);
    figures.put("longestExecutionTime", longestNanos.get() / NANOS_A_MILLI);
    figures.put("totalStartLatency", latencyNanos.sum() / NANOS_A_MILLI);
    figures.put("totalExecutionTime", executionNanos.sum() / NANOS_A_MILLI);
    figures.put("creationTime", created);
    return figures;
  }
}
