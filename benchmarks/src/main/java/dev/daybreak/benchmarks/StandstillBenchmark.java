package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.replay.Replay;
import java.time.ZoneOffset;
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
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The decisions of a night on which nothing starts, one every half hour, each from the last one's
 * incidents.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
    value = 1,
    jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
@Warmup(iterations = 4, time = 3)
@Measurement(iterations = 4, time = 3)
@SuppressWarnings("NullAway.Init")
public class StandstillBenchmark {
  private static final int NIGHTS = 31;

  @Param({"2300", "23000"})
  public int tasks;

  private FittedModel fit;
  private long midnight;

  @Setup
  public void setUp() {
    midnight = Warehouse.FIRST_NIGHT.plusDays(NIGHTS - 1).toEpochDay() * DAY;
    fit =
        new Replay(Warehouse.history(tasks, NIGHTS, ZoneOffset.UTC, 1))
            .at(midnight - 1, NONE)
            .fit();
  }

  @Benchmark
  public PagingState night() {
    PagingState pagingState = PagingState.EMPTY;
    for (long now = midnight; now <= midnight + 10 * HOUR; now += 30 * MINUTE) {
      pagingState =
          Decider.decide(
                  new Situation(fit, now, midnight, Conditions.CLEAR), Policy.FORECAST, pagingState)
              .pagingState();
    }
    return pagingState;
  }
}
