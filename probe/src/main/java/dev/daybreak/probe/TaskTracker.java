package dev.daybreak.probe;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Follows one task through an executor. Each state change is counted once, even if threads race.
 */
class TaskTracker {
  private static final AtomicIntegerFieldUpdater<TaskTracker> STATE =
      AtomicIntegerFieldUpdater.newUpdater(TaskTracker.class, "state");
  private static final int NEW = 0;
  private static final int PENDING = 1;
  private static final int RUNNING = 2;
  private static final int OVER = 3;
  private static final int REJECTED = 4;

  final ExecutorCounts counts;
  private volatile int state;
  private long due;
  private volatile long began;

  /**
   * Checked when the task ends: cancelling interrupts the task before the tracker is told, and that
   * must not count as a failure.
   */
  @Nullable Future<?> future;

  TaskTracker(ExecutorCounts counts) {
    this.counts = counts;
  }

  /** Returns false if it was offered before. */
  final boolean offer(long delayNanos) {
    if (state != NEW) {
      return false;
    }
    due = System.nanoTime() + Math.min(Long.MAX_VALUE / 2, Math.max(0, delayNanos));
    counts.offered.increment();
    STATE.lazySet(this, PENDING);
    return true;
  }

  final boolean pending() {
    return state == PENDING;
  }

  final boolean overdue() {
    return pending() && System.nanoTime() - due > 0;
  }

  /** The {@code System.nanoTime()} of its last start. */
  final long began() {
    return began;
  }

  final void start() {
    long now = System.nanoTime();
    began = now;
    counts.running.add(this);
    if (STATE.compareAndSet(this, PENDING, RUNNING) || revived()) {
      counts.started.increment();
      counts.latencyNanos.add(Math.max(0, now - due));
    }
  }

  /**
   * Counts a rejected task as offered again if it runs after all, as when a rejection handler kept
   * it for later.
   */
  private boolean revived() {
    boolean revived = STATE.compareAndSet(this, REJECTED, RUNNING);
    if (revived) {
      counts.offered.increment();
    }
    return revived;
  }

  final void end(boolean well) {
    end(well, OVER);
  }

  /**
   * A periodic task is pending again, until the period has passed since it was due or since it
   * ended.
   */
  final void endRun(long period, boolean fixedRate) {
    due = (fixedRate ? due : System.nanoTime()) + period;
    if (end(true, PENDING)) {
      counts.offered.increment();
    }
  }

  private boolean end(boolean well, int next) {
    // A cancelled task holds its thread until here.
    counts.running.remove(this);
    if (future != null && future.isCancelled()) {
      cancel();
    }
    if (!STATE.compareAndSet(this, RUNNING, next)) {
      return false;
    }
    long took = System.nanoTime() - began;
    counts.executionNanos.add(took);
    counts.longestNanos.accumulate(took);
    counts.completed.increment();
    if (!well) {
      counts.failed.increment();
    }
    return true;
  }

  final void cancel() {
    for (int was = state; was == PENDING || was == RUNNING; was = state) {
      if (STATE.compareAndSet(this, was, OVER)) {
        counts.neverStarted.add(was == PENDING ? 1 : 0);
        counts.cancelled.increment();
      }
    }
  }

  final void reject() {
    if (STATE.compareAndSet(this, PENDING, REJECTED)) {
      counts.neverStarted.increment();
      counts.rejected.increment();
    }
  }

  /** A queued task that has a tracker. */
  interface Tracked {
    TaskTracker ticket();
  }

  /** A task with no result. */
  static final class TrackedRunnable extends TaskTracker implements Runnable, Tracked {
    final Runnable task;

    TrackedRunnable(ExecutorCounts counts, Runnable task) {
      super(counts);
      this.task = requireNonNull(task);
    }

    @Override
    public TaskTracker ticket() {
      return this;
    }

    @Override
    public void run() {
      if (task instanceof Future && ((Future<?>) task).isCancelled()) {
        cancel();
      }
      start();
      boolean well = false;
      try {
        task.run();
        well = !failedInside();
      } finally {
        end(well);
      }
    }

    /** A future catches its task's exception. Only a plain FutureTask can be asked for it. */
    private boolean failedInside() {
      if (task.getClass() == FutureTask.class && ((Future<?>) task).isDone()) {
        try {
          ((Future<?>) task).get();
        } catch (ExecutionException e) {
          return true;
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
        } catch (CancellationException e) {
          cancel();
        }
      } else if (task instanceof Future) {
        counts.unobserved.increment();
      }
      return false;
    }
  }

  /** A task with a result. It is counted before its future completes. */
  static final class TrackedCallable<T> extends TaskTracker implements Callable<T> {
    private final Callable<T> task;

    TrackedCallable(ExecutorCounts counts, Callable<T> task) {
      super(counts);
      this.task = requireNonNull(task);
    }

    @Override
    public T call() throws Exception {
      start();
      boolean well = false;
      try {
        T result = task.call();
        well = true;
        return result;
      } finally {
        end(well);
      }
    }
  }
}
