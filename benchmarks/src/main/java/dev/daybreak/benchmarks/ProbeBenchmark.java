package dev.daybreak.benchmarks;

import dev.daybreak.probe.Probe;
import dev.daybreak.probe.TimeLedger;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What measuring adds to a task. The executor runs it at once, since a hand-over between threads
 * would drown the difference.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
public class ProbeBenchmark {
  private final ExecutorService bare = atOnce();
  private final ExecutorService probed = new Probe("benchmark").executor("work", atOnce());
  private final ExecutorService timed =
      ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), atOnce(), "work");
  private final TimeLedger ledger = new Probe("benchmark").stage("work").ledger();
  private final Callable<Object> task = () -> this;

  @Benchmark
  public Future<Object> bare() {
    return bare.submit(task);
  }

  @Benchmark
  public Future<Object> probe() {
    return probed.submit(task);
  }

  @Benchmark
  public Future<Object> micrometer() {
    return timed.submit(task);
  }

  @Benchmark
  public void twoTransitions() {
    ledger.idle();
    ledger.busy();
  }

  /** A pool with no thread and a full queue, so that the caller runs each. */
  private static ExecutorService atOnce() {
    return new ThreadPoolExecutor(
        0,
        1,
        0,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(1, false, List.of(() -> {})),
        work -> null,
        new ThreadPoolExecutor.CallerRunsPolicy());
  }
}
