package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.simulation.HourlyWarehouse;
import dev.daybreak.watch.replay.Replay;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One decision over 2,300 tasks that all run hourly, under 200 deadlines. The heap is 512 MB, and
 * holds 30 days of their runs.
 */
@org.openjdk.jmh.annotations.State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xmx512m", "-XX:+UseSerialGC"})
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
@SuppressWarnings("NullAway.Init")
public class HourlyBenchmark {
  /** At minute 1 nearly all runs are still to come; by minute 20 many deadlines have landed. */
  @Param({"1", "20"})
  public int minute;

  private Replay replay;
  private long now;
  private PagingState pagingState = PagingState.EMPTY;
  private Attempt repeated;

  @Setup
  public void setUp() {
    History history = HourlyWarehouse.history(2300, 200, 30, 1);
    now = HourlyWarehouse.FIRST_HOUR + 30 * DAY - HOUR + minute * MINUTE;
    repeated =
        history.attempts().stream()
            .filter(row -> row.start() <= now)
            .max(Comparator.comparingLong(Attempt::start))
            .orElseThrow();
    replay = new Replay(history);
    replay.moveTo(now);
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    System.out.printf(
        Locale.ROOT,
        "%,d rows, with graph and model, hold %d MB%n",
        history.attempts().size(),
        memory.getHeapMemoryUsage().getUsed() / 1_000_000);
  }

  /** A row arrives before each decision, so that nothing about this hour is remembered. */
  @Benchmark
  public Decision decide() {
    replay.add(List.of(repeated.with(AttemptState.RUNNING, repeated.start(), NONE, NONE)));
    Decision decision = Decider.decide(replay.at(now, NONE), Policy.FORECAST, pagingState);
    pagingState = decision.pagingState();
    return decision;
  }
}
