package dev.daybreak.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever the executor does without the probe, it must do with it. */
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class HostSafetyTest {
  /** A task that every queue can order. */
  private record RankedJob(int rank, List<String> log) implements Runnable, Delayed {
    @Override
    public void run() {
      log.add("ran " + rank);
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return 0;
    }

    @Override
    public int compareTo(Delayed other) {
      return Integer.compare(rank, ((RankedJob) other).rank);
    }
  }

  @SuppressWarnings("unchecked")
  private static final Map<String, Supplier<BlockingQueue<Runnable>>> QUEUES =
      Map.of(
          "array",
          () -> new ArrayBlockingQueue<>(2),
          "linked",
          LinkedBlockingQueue::new,
          "deque",
          () -> new LinkedBlockingDeque<>(2),
          "transfer",
          LinkedTransferQueue::new,
          "synchronous",
          SynchronousQueue::new,
          "priority",
          PriorityBlockingQueue::new,
          "comparator",
          () ->
              new PriorityBlockingQueue<>(
                  4, Comparator.comparingInt(job -> -((RankedJob) job).rank())),
          "delay",
          () -> (BlockingQueue<Runnable>) (BlockingQueue<?>) new DelayQueue<RankedJob>());

  private static final Map<String, RejectedExecutionHandler> HANDLERS =
      Map.of(
          "abort",
          new ThreadPoolExecutor.AbortPolicy(),
          "caller",
          new ThreadPoolExecutor.CallerRunsPolicy(),
          "discard",
          new ThreadPoolExecutor.DiscardPolicy(),
          "oldest",
          new ThreadPoolExecutor.DiscardOldestPolicy(),
          "casting",
          (task, pool) -> ((RankedJob) task).log().add("refused"));

  private interface Submission {
    void make(ExecutorService executor, RankedJob job) throws Exception;
  }

  private static final Map<String, Submission> WAYS =
      Map.of(
          "execute",
          Executor::execute,
          "submit",
          ExecutorService::submit,
          "result",
          (executor, job) -> executor.submit(job, 1),
          "callable",
          (executor, job) -> executor.submit(Executors.callable(job)),
          "future",
          (executor, job) -> executor.execute(new FutureTask<>(job, 1)),
          "completable",
          (executor, job) -> CompletableFuture.runAsync(job, executor),
          "completion",
          (executor, job) -> new ExecutorCompletionService<Integer>(executor).submit(job, 1),
          "any",
          (executor, job) ->
              executor.invokeAny(List.of(Executors.callable(job)), 0, TimeUnit.SECONDS),
          "all",
          (executor, job) ->
              executor.invokeAll(List.of(Executors.callable(job)), 0, TimeUnit.SECONDS));

  /** What happens to four jobs that come while the pool's only thread is busy. */
  private static List<String> outcome(
      String queue, String handler, String way, UnaryOperator<ExecutorService> wrap)
      throws Exception {
    List<String> log = new CopyOnWriteArrayList<>();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, QUEUES.get(queue).get(), HANDLERS.get(handler));
    CompletableFuture<Void> release = new CompletableFuture<>();
    pool.execute(release::join);
    ExecutorService executor = wrap.apply(pool);
    for (int rank : new int[] {3, 1, 4, 2}) {
      try {
        WAYS.get(way).make(executor, new RankedJob(rank, log));
      } catch (RuntimeException | TimeoutException e) {
        log.add(e.getClass().getSimpleName());
      }
    }
    release.complete(null);
    executor.shutdown();
    assertThat(executor.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    return log;
  }

  @Test
  void everyQueuePolicyAndWayOfSubmittingDoesWhatItDoesWithoutTheProbe() throws Exception {
    try (Probe probe = new Probe("job")) {
      for (String queue : QUEUES.keySet()) {
        for (String handler : HANDLERS.keySet()) {
          // The JDK's own policy recurses without end on a queue that holds nothing.
          for (String way :
              queue.equals("synchronous") && handler.equals("oldest")
                  ? Set.<String>of()
                  : WAYS.keySet()) {
            assertThat(outcome(queue, handler, way, pool -> probe.executor("work", pool)))
                .as("%s, %s, %s", queue, handler, way)
                .isEqualTo(outcome(queue, handler, way, pool -> pool));
          }
        }
      }
      assertThat(
              outcome(
                  "priority",
                  "abort",
                  "execute",
                  pool -> probe.executor("work", Executors.unconfigurableExecutorService(pool))))
          .containsExactly("ran 1", "ran 2", "ran 3", "ran 4");
    }
  }

  @Test
  void aPoolWithHooksGetsItsOwnTasksAndShowsItsOwnFigures() throws Exception {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          protected void beforeExecute(Thread thread, Runnable task) {
            assertThat(task).isInstanceOf(RankedJob.class);
          }
        };
    try (Probe probe = new Probe("job")) {
      assertThat(probe.executor("work", pool)).isSameAs(pool);
      assertThat(probe.figures().get("executor work"))
          .containsKeys("pending", "completed", "unobserved");
    }
  }

  @Test
  void aTaskOfAForkJoinPoolCanWaitForAnother() throws Exception {
    try (Probe probe = new Probe("job")) {
      ExecutorService executor = probe.executor("work", new ForkJoinPool(1));
      assertThat(executor.submit(() -> executor.submit(() -> 7).get()).get()).isEqualTo(7);
      executor.shutdown();
    }
  }
}
