package dev.daybreak.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.settings.Policy;
import dev.daybreak.simulation.PlantedWarehouse;
import dev.daybreak.watch.backtest.Backtest;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Scores the forecast on ten simulated warehouses whose pool is sometimes filled by a backfill,
 * with and without being told of the pool.
 */
public final class PoolBenchmark {
  private PoolBenchmark() {}

  public static void main(String[] arguments) {
    for (boolean statesPool : List.of(true, false)) {
      double error =
          LongStream.rangeClosed(1, 10)
              .mapToDouble(
                  seed ->
                      requireNonNull(
                              new Backtest(
                                      new PlantedWarehouse(
                                              seed, PlantedWarehouse.PlantedCause.BACKFILL)
                                          .history(statesPool),
                                      null,
                                      share -> {})
                                  .run()
                                  .scorecards()
                                  .get(Policy.FORECAST))
                          .errorMinutes())
              .average()
              .orElseThrow();
      System.out.printf(
          Locale.ROOT,
          "Forecast error %s the pool: %.1f minutes%n",
          statesPool ? "with" : "without",
          error);
    }
  }
}
