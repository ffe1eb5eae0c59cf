package dev.daybreak.core.forecast;

import dev.daybreak.core.statistics.Logistic;
import dev.daybreak.core.statistics.Quantiles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns sampled landings into a band (p10 to p90) and a chance of missing the deadline. */
final class ForecastBand {
  /**
   * A few dozen past days give an uneven distribution, so each sample is smoothed by this share of
   * the interquartile range.
   */
  private static final double BLUR = 0.15;

  private static final double[] BLURS =
      IntStream.range(0, 233)
          .mapToDouble(
              sample -> Logistic.quantile(0.005 + 0.99 * SampleFractions.of("", 0).at(sample)))
          .toArray();

  private ForecastBand() {}

  /**
   * Landings are seconds from now.
   *
   * @param widening the factor that past errors call for
   * @param doubt extra smoothing, in seconds, for a short history
   */
  static Estimate of(float[] landings, double widening, double doubt, long now, long due) {
    double[] times = PlanSampler.sorted(landings);
    double middle = Quantiles.ofSorted(times, 0.5);
    double middleHalf = Quantiles.ofSorted(times, 0.75) - Quantiles.ofSorted(times, 0.25);
    double blur = Math.max(1, Math.hypot(BLUR * middleHalf, doubt));

    double missed = 0;
    for (int sample = 0; sample < times.length; sample++) {
      double time = middle + widening * (times[sample] - middle);
      double slack = (due + 0.5 - now - time) / blur;
      missed += slack > 8 ? 0 : Logistic.above(slack);
      times[sample] = Math.max(1, time + blur * BLURS[sample % BLURS.length]);
    }
    Arrays.sort(times);
    return new Estimate(
        now + Math.round(Quantiles.ofSorted(times, 0.1)),
        now + Math.round(Quantiles.ofSorted(times, 0.5)),
        now + Math.round(Quantiles.ofSorted(times, 0.9)),
        now >= due ? 1 : Math.round(missed / times.length * 1000) / 1000.0);
  }
}
