package dev.daybreak.benchmarks;

import org.openjdk.jmh.annotations.BenchmarkMode;
import dev.daybreak.simulation.Warehouse;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import dev.daybreak.core.forecast.FittedModel;
import org.openjdk.jmh.annotations.Mode;
import static dev.daybreak.core.time.Times.DAY;
import dev.daybreak.watch.Replay;
import java.time.ZoneOffset;
import org.openjdk.jmh.annotations.Fork;
import java.util.concurrent.TimeUnit;
import dev.daybreak.core.paging.Situation;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import static dev.daybreak.core.time.Times.NONE;
import dev.daybreak.core.paging.Decider;
import static dev.daybreak.core.time.Times.HOUR;
import org.openjdk.jmh.annotations.Warmup;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.plan.Conditions;
import org.openjdk.jmh.annotations.Benchmark;
import dev.daybreak.core.settings.Policy;
import org.openjdk.jmh.annotations.Setup;
import static dev.daybreak.core.time.Times.MINUTE;

import org.openjdk.jmh.annotations.State;
/** The decisions of a night on which nothing starts, one every half hour, each from the last one's incidents. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = {"-Xms3g", "-Xmx3g", "-XX:+UseSerialGC"})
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
    fit = new Replay(Warehouse.history(tasks, NIGHTS, ZoneOffset.UTC, 1)).at(midnight - 1, NONE).fit();
  }

  @Benchmark
  public Ledger night() {
    Ledger ledger = Ledger.EMPTY;
    for (long now = midnight; now <= midnight + 10 * HOUR; now += 30 * MINUTE) {
      ledger = Decider.decide(new Situation(fit, now, midnight, Conditions.CLEAR), Policy.FORECAST, ledger).ledger();
    }
    return ledger;
  }
}
