package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.statistics.Quantiles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Checks the forecast band (p10 to p90) against the model's past errors. Each past day is replayed
 * through the coming occurrences' graph, and its landing is compared with the band from the days
 * before it. The widening is the factor that would have made the band cover 80% of those landings.
 */
final class Calibration {
  private static final int FEWEST_NIGHTS = 10;
  private static final double COVERED = 0.8;
  private static final double PRIOR_CASES = 30;
  private static final double NARROWEST = 0.85;
  private static final double WIDEST = 1.6;

  private Calibration() {}

  /**
   * The factor to widen bands by. The plan holds the coming occurrences as of the time of fitting.
   */
  static double widening(Plan plan) {
    Model model = plan.model();
    RunSampler runSampler = new RunSampler(plan, node -> false, List.of());
    List<PlannedOccurrence> open =
        plan.occurrences().stream().filter(PlannedOccurrence::open).toList();
    int[] nights = model.sampledDays();
    double[] needed =
        new PlanSampler(plan, runSampler.samples())
            .play(open, node -> true, runSampler::finish).values().stream()
                .flatMapToDouble(landings -> factorsNeeded(landings, nights))
                .toArray();
    if (needed.length == 0) {
      return 1;
    }
    double factor = Math.max(NARROWEST, Math.min(WIDEST, Quantiles.of(needed, COVERED)));
    return 1 + (factor - 1) * needed.length / (needed.length + PRIOR_CASES);
  }

  /**
   * For each past day, the widening that would have covered its landing. Samples are ordered newest
   * day first, so the samples after a day's own are its history.
   */
  private static DoubleStream factorsNeeded(float[] landings, int[] nights) {
    DoubleStream.Builder needed = DoubleStream.builder();
    for (int sample = 1;
        sample < nights.length && nights[nights.length - 1] - nights[sample] >= FEWEST_NIGHTS;
        sample++) {
      if (nights[sample] == nights[sample - 1]) {
        continue;
      }
      Estimate band =
          ForecastBand.of(Arrays.copyOfRange(landings, sample, nights.length), 1, 0, 0, DAY);
      double error = landings[sample - 1] - band.p50();
      long reach = error > 0 ? band.p90() - band.p50() : band.p50() - band.p10();
      needed.add(Math.abs(error) / Math.max(1, reach));
    }
    return needed.build();
  }
}
