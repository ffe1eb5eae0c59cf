package dev.daybreak.probe;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;

/**
 * One executor's figures. Every task that it took is pending, running, completed, cancelled or
 * rejected.
 */
final class ExecutorCounts extends Metered {
  final LongAdder offered = new LongAdder();
  final LongAdder neverStarted = new LongAdder();
  final LongAdder started = new LongAdder();
  final LongAdder completed = new LongAdder();
  final LongAdder cancelled = new LongAdder();
  final LongAdder failed = new LongAdder();
  final LongAdder rejected = new LongAdder();
  final LongAdder overflows = new LongAdder();

  /**
   * A scheduled executor's tasks that have not ended. They are kept because it cancels them on
   * shutdown without any callback.
   */
  final Map<TaskTracker, Future<?>> outstanding = new ConcurrentHashMap<>();

  final LongAdder latencyNanos = new LongAdder();
  final LongAdder executionNanos = new LongAdder();
  private final long created = System.currentTimeMillis();
  // Weak, so that an executor which the job no longer uses can be garbage collected.
  private final WeakReference<ExecutorService> executor;

  ExecutorCounts(String kind, String name, ExecutorService executor) {
    super(kind, name);
    this.executor = new WeakReference<>(executor);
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
    }
    figures.put("totalStartLatency", latencyNanos.sum() / NANOS_A_MILLI);
    figures.put("totalExecutionTime", executionNanos.sum() / NANOS_A_MILLI);
    figures.put("creationTime", created);
    return figures;
  }

  @Override
  boolean gone() {
    ExecutorService alive = executor.get();
    return alive == null || alive.isTerminated();
  }
}
