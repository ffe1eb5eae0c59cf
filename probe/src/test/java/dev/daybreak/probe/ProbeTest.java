package dev.daybreak.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class ProbeTest {
  private final Probe probe = new Probe("job");
  private final CountDownLatch release = new CountDownLatch(1);

  @AfterEach
  void close() {
    release.countDown();
    probe.close();
  }

  private static ThreadPoolExecutor pool(int threads, int room, RejectedExecutionHandler handler) {
    return new ThreadPoolExecutor(
        threads, threads, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(room), handler);
  }

  /** Pending, started, completed, cancelled, failed and rejected. */
  private static List<Long> counts(ExecutorService probed) {
    return ((ProbedExecutor) probed).counts.figures().values().stream().limit(6).toList();
  }

  private Future<?> block(ExecutorService executor) throws InterruptedException {
    CountDownLatch running = new CountDownLatch(1);
    Future<?> future =
        executor.submit(
            () -> {
              running.countDown();
              return release.await(1, TimeUnit.MINUTES);
            });
    running.await();
    return future;
  }

  private static void finish(ExecutorService executor) throws InterruptedException {
    executor.shutdown();
    assertThat(executor.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void countsAddUpWhileManyThreadsSubmitCancelAndAreRejected() throws Exception {
    ExecutorService executor =
        probe.executor("work", pool(3, 32, new ThreadPoolExecutor.AbortPolicy()));
    LongAdder ran = new LongAdder();
    LongAdder refused = new LongAdder();
    LongAdder cancels = new LongAdder();
    ExecutorService submitters = Executors.newFixedThreadPool(4);
    for (Future<Object> done :
        submitters.invokeAll(
            IntStream.range(0, 4)
                .mapToObj(
                    seed ->
                        Executors.callable(
                            () ->
                                new Random(seed)
                                    .ints(20_000, 0, 4)
                                    .forEach(
                                        luck -> {
                                          try {
                                            Future<?> future =
                                                executor.submit(
                                                    () -> {
                                                      ran.increment();
                                                      if (luck == 0) {
                                                        throw new IllegalStateException();
                                                      }
                                                    });
                                            cancels.add(luck == 1 && future.cancel(false) ? 1 : 0);
                                          } catch (RejectedExecutionException e) {
                                            refused.increment();
                                          }
                                          List<Long> now = counts(executor);
                                          assertThat(now.get(2)).isBetween(now.get(4), now.get(1));
                                        })))
                .toList())) {
      done.get();
    }
    finish(submitters);
    finish(executor);
    List<Long> counts = counts(executor);
    assertThat(counts.get(0)).isZero();
    assertThat(counts.get(2) + counts.get(3) + counts.get(5)).isEqualTo(80_000);
    assertThat(counts.get(5)).isEqualTo(refused.sum());
    assertThat(counts.get(3)).isPositive().isLessThanOrEqualTo(cancels.sum());
    assertThat(counts.get(1)).isBetween(counts.get(2), ran.sum());
  }

  @Test
  void aCancelledTaskStopsBeingPendingAtOnceAndShutdownGivesTasksBack() throws Exception {
    ExecutorService executor = probe.executor("work", Executors.newSingleThreadExecutor());
    Future<?> running = block(executor);
    Runnable left = () -> {};
    executor.execute(left);
    executor.submit(() -> 1).cancel(false);
    assertThat(counts(executor)).containsExactly(1L, 1L, 0L, 1L, 0L, 0L);
    running.cancel(false);
    assertThat(executor.shutdownNow()).contains(left);
    assertThatThrownBy(() -> executor.execute(left)).isInstanceOf(RejectedExecutionException.class);
    finish(executor);
    assertThat(counts(executor)).containsExactly(0L, 1L, 0L, 3L, 0L, 1L);
    assertThat(probe.figures()).isEmpty();
  }

  @Test
  void noRejectionPolicyLeavesATaskPending() throws Exception {
    Map<RejectedExecutionHandler, List<Long>> expected =
        Map.of(
            new ThreadPoolExecutor.DiscardPolicy(),
            List.of(1L, 1L, 0L, 0L, 0L, 2L),
            new ThreadPoolExecutor.DiscardOldestPolicy(),
            List.of(1L, 1L, 0L, 0L, 0L, 2L),
            new ThreadPoolExecutor.CallerRunsPolicy(),
            List.of(1L, 3L, 2L, 0L, 0L, 0L));
    for (RejectedExecutionHandler handler : expected.keySet()) {
      ExecutorService executor = probe.executor("work", pool(1, 1, handler));
      block(executor);
      IntStream.range(0, 3).forEach(i -> executor.execute(() -> {}));
      assertThat(counts(executor)).as("%s", handler).isEqualTo(expected.get(handler));
      assertThat(((ProbedExecutor) executor).counts.figures())
          .containsEntry("running", 1L)
          .containsEntry("overflows", 2L);
      executor.shutdown();
    }
    assertThat(probe.figures())
        .containsOnlyKeys("executor work", "executor work-2", "executor work-3");
  }

  @Test
  void invokeAllAndInvokeAnyCountEachTaskOnce() throws Exception {
    ExecutorService executor = probe.executor("work", Executors.newSingleThreadExecutor());
    executor.invokeAll(List.<Callable<Integer>>of(() -> 1, () -> Integer.parseInt("x")));
    assertThat(counts(executor)).containsExactly(0L, 2L, 2L, 0L, 1L, 0L);
    // The second is handed in only if the first has not ended yet.
    Callable<Boolean> first =
        () -> {
          while (counts(executor).get(0) == 0) {
            Thread.onSpinWait();
          }
          return true;
        };
    assertThat(executor.invokeAny(List.of(first, () -> release.await(1, TimeUnit.MINUTES))))
        .isTrue();
    finish(executor);
    assertThat(counts(executor)).startsWith(0L).endsWith(3L, 1L, 1L, 0L);
  }

  @Test
  void aPeriodicTaskCountsEachRunAndAnIntendedDelayIsNoLatency() throws Exception {
    ScheduledExecutorService executor =
        probe.scheduledExecutor("timer", Executors.newScheduledThreadPool(1));
    AtomicInteger runs = new AtomicInteger();
    assertThatThrownBy(
            executor.scheduleAtFixedRate(
                    () -> Objects.checkIndex(runs.incrementAndGet(), 3),
                    0,
                    1,
                    TimeUnit.MILLISECONDS)
                ::get)
        .isInstanceOf(ExecutionException.class);
    executor.schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);
    executor.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.HOURS);
    executor.schedule(() -> {}, 1, TimeUnit.HOURS);
    assertThat(probe.lines())
        .startsWith("[name=timer,unit=count,metric=scheduledExecutor.pending]=2");
    executor.shutdown();
    assertThat(counts(executor)).containsExactly(1L, 3L, 3L, 2L, 1L, 0L);
    executor.shutdownNow();
    assertThat(counts(executor)).startsWith(0L, 3L, 3L, 3L);

    ExecutorCounts early = new ExecutorCounts("", "", executor);
    TaskTracker ticket = new TaskTracker(early);
    ticket.offer(TimeUnit.HOURS.toNanos(1));
    ticket.start();
    assertThat(early.latencyNanos.sum()).isZero();
  }

  @Test
  void withStatisticsOffTheExecutorItselfComesBack() {
    ExecutorService plain = ForkJoinPool.commonPool();
    assertThat(probe.withoutStatistics("hot").executor("hot", plain)).isSameAs(plain);
    assertThat(probe.figures()).isEmpty();
  }

  @Test
  void aLedgerAddsUpToTheTimeThatHasPassedWithItsOpenInterval() {
    AtomicLong millis = new AtomicLong();
    Stage stage = new Stage("s", () -> millis.get() * 1_000_000);
    BlockingQueue<String> queue = new ProbedQueue<>(new ArrayBlockingQueue<>(1), stage, stage);
    queue.offer("a");
    millis.set(100);
    queue.offer("b");
    millis.set(400);
    queue.poll();
    queue.poll();
    millis.set(1000);
    assertThat(stage.figures())
        .containsExactly(
            entry("busyTime", 100L),
            entry("backPressuredTime", 300L),
            entry("idleTime", 600L),
            entry("recordsIn", 1L),
            entry("recordsOut", 1L));
    stage.ledger().close();
    millis.set(5000);
    assertThat(stage.figures()).containsEntry("idleTime", 600L);
    assertThat(stage.ledgers()).isEmpty();
  }

  @Test
  void aTransitionAllocatesNothing() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Stage stage = probe.stage("s");
    stage.ledger().idle();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 100_000; i++) {
      stage.ledger().took(1);
      stage.ledger().backPressured();
      stage.ledger().idle();
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }

  @Test
  void exportsFollowTheExecutorAndTheirFaultsStayInside() throws Exception {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    new ProbeBinder(probe.exportToJmx().exportToJmx()).bindTo(registry);
    ExecutorService executor = probe.executor("a,b=\"c\"", Executors.newSingleThreadExecutor());
    executor.submit(() -> 1).get();
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName all = new ObjectName("dev.daybreak.probe:*");
    assertThat(beans.getAttribute(beans.queryNames(all, null).iterator().next(), "completed"))
        .isEqualTo(1L);
    assertThat(registry.get("probe.executor.completed").functionCounter().count()).isEqualTo(1);
    assertThat(probe.lines()).contains("[name=a\\,b\\=\"c\",unit=count,metric=executor.started]=1");
    assertThat(probe.faults()).as("the second bean of that name").isEqualTo(1);
    finish(executor);
    assertThat(beans.queryNames(all, null)).isEmpty();
    assertThat(registry.getMeters()).isEmpty();
    probe.pushTo(URI.create("nowhere:x"), "token", Duration.ofMillis(1));
    while (probe.faults() < 3) {
      Thread.onSpinWait();
    }
  }

  @Test
  void failuresInsideFuturesAreCountedOrMarkedAsUnobserved() throws Exception {
    ExecutorService executor = probe.executor("work", Executors.newSingleThreadExecutor());
    executor.execute(new FutureTask<>(() -> Integer.parseInt("x")));
    CompletableFuture.supplyAsync(() -> Integer.parseInt("x"), executor);
    executor.submit(() -> 1).get();
    assertThat(probe.figures().get("executor work"))
        .contains(entry("completed", 3L), entry("failed", 1L), entry("unobserved", 1L));
    executor.shutdown();
  }

  @Test
  void aPeriodicTaskThatThrewIsDeadUntilAnotherIsScheduled() throws Exception {
    ScheduledExecutorService executor =
        probe.scheduledExecutor("timer", Executors.newSingleThreadScheduledExecutor());
    assertThatThrownBy(
            executor.scheduleAtFixedRate(() -> Objects.checkIndex(1, 1), 0, 1, TimeUnit.HOURS)::get)
        .isInstanceOf(ExecutionException.class);
    assertThat(probe.figures().get("scheduledExecutor timer")).containsEntry("died", 1L);
    executor.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.HOURS);
    assertThat(probe.figures().get("scheduledExecutor timer")).containsEntry("died", 0L);
    executor.shutdownNow();
  }

  @Test
  void aTaskThatIgnoresItsCancellationGoesOnAgeing() throws Exception {
    ExecutorService executor = probe.executor("work", Executors.newSingleThreadExecutor());
    block(executor).cancel(false);
    while (probe.figures().get("executor work").get("oldestRunningTime") < 2) {
      Thread.onSpinWait();
    }
    release.countDown();
    finish(executor);
    assertThat(((ProbedExecutor) executor).counts.figures()).containsEntry("oldestRunningTime", 0L);
  }
}
