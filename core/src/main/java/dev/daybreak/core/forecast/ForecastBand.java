package dev.daybreak.core.forecast;

import dev.daybreak.core.statistics.Logistic;
import dev.daybreak.core.statistics.Quantiles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns equally likely landings into a band (p10 to p90) and a chance of missing the deadline. */
final class ForecastBand {
  private static final double[] BLURS =
      IntStream.range(0, 233)
          .mapToDouble(
              sample -> Logistic.quantile(0.005 + 0.99 * SampleFractions.of("", 0).at(sample)))
          .toArray();

  private ForecastBand() {}

  /**
   * Landings are seconds after the due time, ascending.
   *
   * @param widening the factor that the record calls for
   * @param doubt by how many seconds each landing is smoothed, for a short history
   */
  static Estimate of(double[] landings, double widening, double doubt, long now, long due) {
    double middle = Quantiles.ofSorted(landings, 0.5);
    double blur = Math.max(1, doubt);
    double missed = 0;
    double[] times = new double[landings.length];
    for (int sample = 0; sample < times.length; sample++) {
      double time = middle + widening * (landings[sample] - middle);
      double slack = (0.5 - time) / blur;
      missed += slack > 8 ? 0 : Logistic.above(slack);
      times[sample] = Math.max(1, due - now + time + blur * BLURS[sample % BLURS.length]);
    }
    Arrays.sort(times);
    return new Estimate(
        now + Math.round(Quantiles.ofSorted(times, 0.1)),
        now + Math.round(Quantiles.ofSorted(times, 0.5)),
        now + Math.round(Quantiles.ofSorted(times, 0.9)),
        now >= due ? 1 : Math.round(missed / times.length * 1000) / 1000.0);
  }
}
