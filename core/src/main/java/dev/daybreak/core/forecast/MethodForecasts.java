package dev.daybreak.core.forecast;

import dev.daybreak.core.statistics.WeightedValues;
import java.util.Arrays;

/**
 * What each method forecasts for one occurrence at one instant: the sampler first, and then the
 * simple methods.
 *
 * @param landings for each method, equally likely landings in seconds after the due time, ascending
 * @param possible for each method, the share of its landings that the runs so far have not ruled
 *     out
 */
@SuppressWarnings("ArrayRecordComponent")
record MethodForecasts(double[][] landings, double[] possible) {
  static final int METHODS = 1 + PastLandings.METHODS;
  private static final int QUANTILES = 40;

  /**
   * The simple methods know nothing of today's runs, so they keep only the past landings that can
   * still happen. Times are seconds after due.
   *
   * @param earliest the earliest landing that the unfinished runs allow
   * @param latest the latest one
   */
  static MethodForecasts of(
      double[] sampled, PastLandings past, double now, double earliest, double latest) {
    double[][] landings = new double[METHODS][];
    double[] possible = new double[METHODS];
    landings[0] = sampled;
    possible[0] = 1;
    for (int method = 1; method < METHODS; method++) {
      WeightedValues left = past.between(method - 1, Math.max(now, earliest), latest);
      landings[method] = left.quantiles(QUANTILES);
      possible[method] =
          left.total() == 0
              ? 0
              : left.total() / past.between(method - 1, now, Double.MAX_VALUE).total();
    }
    return new MethodForecasts(landings, possible);
  }

  /** These forecasts with those of the simple methods moved by some seconds. */
  MethodForecasts withSampled(double[] sampled, double shift) {
    double[][] moved = new double[METHODS][];
    Arrays.setAll(
        moved,
        method ->
            method == 0
                ? sampled
                : Arrays.stream(landings[method]).map(time -> time + shift).toArray());
    return new MethodForecasts(moved, possible);
  }

  /**
   * The blend of the methods, as {@code count} landings. The share of a simple method that is ruled
   * out goes to the sampler.
   */
  double[] blend(double[] weights, int count) {
    double[] shares = new double[METHODS];
    shares[0] = 1;
    for (int method = 1; method < METHODS; method++) {
      shares[method] = weights[method] * possible[method];
      shares[0] -= shares[method];
    }
    return shares[0] == 1 && landings[0].length == count
        ? landings[0].clone()
        : WeightedValues.mix(landings, shares).quantiles(count);
  }

  /** What the blend would be if one method had all the weight. */
  double[] alone(int method) {
    double[] weights = new double[METHODS];
    weights[method] = 1;
    return blend(weights, QUANTILES);
  }
}
