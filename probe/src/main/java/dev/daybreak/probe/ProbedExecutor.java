package dev.daybreak.probe;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts an executor's tasks. */
class ProbedExecutor extends AbstractExecutorService {
  final ExecutorCounts counts;
  private final ExecutorService executor;
  private final Runnable sweep;
  // A completion service calls newTaskFor and then passes execute its own wrapper of that future.
  // This remembers the tracker between the two calls.
  private static final ThreadLocal<@Nullable TaskTracker> JUST_MADE = new ThreadLocal<>();

  /** A future that reports its cancellation to its tracker. */
  private static final class TrackedFuture<T> extends FutureTask<T> implements TaskTracker.Tracked {
    private final TaskTracker ticket;

    TrackedFuture(TaskTracker.TrackedCallable<T> call) {
      super(call);
      ticket = call;
      call.future = this;
    }

    @Override
    public TaskTracker ticket() {
      return ticket;
    }

    /**
     * A fork-join pool must be told that one of its threads waits, or a task that waits for another
     * could wait for ever.
     */
    @Override
    public T get() throws InterruptedException, ExecutionException {
      if (ForkJoinTask.inForkJoinPool()) {
        ForkJoinPool.managedBlock(
            new ForkJoinPool.ManagedBlocker() {
              @Override
              public boolean block() throws InterruptedException {
                try {
                  TrackedFuture.super.get();
                } catch (ExecutionException | CancellationException e) {
                  // The caller gets it from the second get.
                }
                return true;
              }

              @Override
              public boolean isReleasable() {
                return isDone();
              }
            });
      }
      return super.get();
    }

    @Override
    protected void done() {
      if (isCancelled()) {
        ticket.cancel();
      }
    }
  }

  ProbedExecutor(ExecutorService executor, ExecutorCounts counts, Runnable sweep) {
    this.executor = executor;
    this.counts = counts;
    this.sweep = sweep;
    if (executor instanceof ThreadPoolExecutor) {
      ThreadPoolExecutor pool = (ThreadPoolExecutor) executor;
      RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
      pool.setRejectedExecutionHandler(
          (task, same) -> {
            counts.overflows.add(same.isShutdown() ? 0 : 1);
            rejected(handler, task, same);
          });
    }
  }

  /**
   * Runs the rejection handler. Some handlers drop a task silently, and it must then count as
   * rejected, not pending.
   */
  private static void rejected(
      RejectedExecutionHandler handler, Runnable task, ThreadPoolExecutor pool) {
    if (handler.getClass() == ThreadPoolExecutor.DiscardOldestPolicy.class && !pool.isShutdown()) {
      ticketOf(pool.getQueue().poll()).ifPresent(TaskTracker::reject);
      pool.execute(task);
    } else {
      // The job's own handler may cast the task. If it then runs or queues it, that is not counted.
      boolean ofJdk = handler.getClass().getClassLoader() == null;
      handler.rejectedExecution(ofJdk ? task : unwrapped(task), pool);
      ticketOf(task)
          .filter(ticket -> ticket.pending() && !pool.getQueue().contains(task))
          .ifPresent(TaskTracker::reject);
    }
  }

  private static Runnable unwrapped(Runnable task) {
    return task instanceof TaskTracker.TrackedRunnable
        ? ((TaskTracker.TrackedRunnable) task).task
        : task;
  }

  private static Optional<TaskTracker> ticketOf(@Nullable Runnable task) {
    return task instanceof TaskTracker.Tracked
        ? Optional.of(((TaskTracker.Tracked) task).ticket())
        : Optional.empty();
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    TrackedFuture<T> promise = new TrackedFuture<>(new TaskTracker.TrackedCallable<>(counts, task));
    JUST_MADE.set(promise.ticket);
    return promise;
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
    return newTaskFor(Executors.callable(task, result));
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    TrackedFuture<T> promise = new TrackedFuture<>(new TaskTracker.TrackedCallable<>(counts, task));
    promise.ticket.offer(0);
    hand(promise, promise.ticket);
    return promise;
  }

  @Override
  public Future<?> submit(Runnable task) {
    return submit(Executors.callable(task));
  }

  @Override
  public void execute(Runnable task) {
    TaskTracker inside = null;
    if (task instanceof FutureTask) {
      inside = task instanceof TrackedFuture ? ((TrackedFuture<?>) task).ticket : JUST_MADE.get();
      JUST_MADE.remove();
    }
    if (inside != null && inside.offer(0)) {
      hand(task, inside);
    } else {
      TaskTracker.TrackedRunnable run = new TaskTracker.TrackedRunnable(counts, task);
      run.offer(0);
      hand(run, run);
    }
  }

  void hand(Runnable task, TaskTracker ticket) {
    try {
      executor.execute(task);
    } catch (RuntimeException e) {
      ticket.reject();
      throw e;
    }
  }

  @Override
  public void shutdown() {
    executor.shutdown();
  }

  /** The tasks that never started count as cancelled, and come back as they were given. */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> left = new ArrayList<>(executor.shutdownNow());
    left.forEach(task -> ticketOf(task).ifPresent(TaskTracker::cancel));
    left.replaceAll(ProbedExecutor::unwrapped);
    return left;
  }

  @Override
  public boolean isShutdown() {
    return executor.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return executor.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    boolean over = executor.awaitTermination(timeout, unit);
    sweep.run();
    return over;
  }
}
