package dev.daybreak.probe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Counts a scheduled executor's tasks. Each run of a periodic task counts, and between runs it is
 * pending.
 */
final class ProbedScheduler extends ProbedExecutor implements ScheduledExecutorService {
  private final ScheduledExecutorService executor;

  private volatile int tidyAt = 64;

  ProbedScheduler(ScheduledExecutorService executor, ExecutorCounts counts, Runnable sweep) {
    super(executor, counts, sweep);
    this.executor = executor;
  }

  @Override
  void hand(Runnable task, TaskTracker ticket) {
    Future<?> unused = follow(ticket, () -> executor.schedule(task, 0, TimeUnit.NANOSECONDS));
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return schedule(Executors.callable(task), delay, unit);
  }

  @Override
  public <T> ScheduledFuture<T> schedule(Callable<T> task, long delay, TimeUnit unit) {
    TaskTracker.TrackedCallable<T> call = new TaskTracker.TrackedCallable<>(counts, task);
    call.offer(unit.toNanos(delay));
    return follow(call, () -> executor.schedule(call, delay, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long delay, long period, TimeUnit unit) {
    TaskTracker ticket = new TaskTracker(counts);
    Runnable runs = periodic(ticket, task, unit.toNanos(delay), unit.toNanos(period), true);
    return follow(ticket, () -> executor.scheduleAtFixedRate(runs, delay, period, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long delay, long period, TimeUnit unit) {
    TaskTracker ticket = new TaskTracker(counts);
    Runnable runs = periodic(ticket, task, unit.toNanos(delay), unit.toNanos(period), false);
    return follow(ticket, () -> executor.scheduleWithFixedDelay(runs, delay, period, unit));
  }

  private static Runnable periodic(
      TaskTracker ticket, Runnable task, long delay, long period, boolean fixedRate) {
    requireNonNull(task);
    ticket.offer(delay);
    ticket.counts.died.updateAndGet(died -> Math.max(0, died - 1));
    return () -> {
      ticket.start();
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        ticket.end(false);
        ticket.counts.died.addAndGet(ticket.future != null && ticket.future.isCancelled() ? 0 : 1);
        throw e;
      }
      ticket.endRun(period, fixedRate);
    };
  }

  private <T> ScheduledFuture<T> follow(
      TaskTracker ticket, Supplier<ScheduledFuture<T>> scheduling) {
    ScheduledFuture<T> future;
    try {
      future = scheduling.get();
    } catch (RuntimeException e) {
      ticket.reject();
      throw e;
    }
    ticket.future = ticket.future != null ? ticket.future : future;
    counts.outstanding.put(ticket, future);
    if (counts.outstanding.size() > tidyAt) {
      tidy();
    }
    return new Followed<>(future, ticket);
  }

  private void tidy() {
    counts.outstanding.forEach(
        (ticket, future) -> {
          if (future.isCancelled()) {
            ticket.cancel();
          }
        });
    counts.outstanding.values().removeIf(Future::isDone);
    tidyAt = 2 * counts.outstanding.size() + 64;
  }

  @Override
  public void shutdown() {
    super.shutdown();
    tidy();
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> left = super.shutdownNow();
    counts.outstanding.keySet().stream().filter(TaskTracker::pending).forEach(TaskTracker::cancel);
    return left;
  }

  /** Wraps the scheduler's future to report a cancellation to the tracker. */
  private static final class Followed<T> implements ScheduledFuture<T> {
    private final ScheduledFuture<T> future;
    private final TaskTracker ticket;

    Followed(ScheduledFuture<T> future, TaskTracker ticket) {
      this.future = future;
      this.ticket = ticket;
    }

    @Override
    public boolean cancel(boolean interrupt) {
      boolean cancelled = future.cancel(interrupt);
      if (cancelled) {
        ticket.cancel();
      }
      return cancelled;
    }

    @Override
    public boolean isCancelled() {
      return future.isCancelled();
    }

    @Override
    public boolean isDone() {
      return future.isDone();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
      return future.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      return future.get(timeout, unit);
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return future.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
      return future.compareTo(other instanceof Followed ? ((Followed<?>) other).future : other);
    }
  }
}
