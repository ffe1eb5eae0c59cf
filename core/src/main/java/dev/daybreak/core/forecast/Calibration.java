package dev.daybreak.core.forecast;

import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.statistics.WeightedValues;
import java.util.List;

/** Checks a deadline's bands (p10 to p90) against its record. */
final class Calibration {
  private static final double COVERED = 0.8;
  private static final int QUANTILES = 100;
  private static final double NARROWEST = 0.7;
  private static final double WIDEST = 1.6;

  /**
   * A record of this many forecasts moves the factor half way from 1. One night's forecasts are
   * much alike, hence so many.
   */
  private static final double PRIOR_FORECASTS = 300;

  private Calibration() {}

  /**
   * The factor on the landings' distance from their median at which the band would have covered 80%
   * of the record.
   */
  static double widening(List<ForecastRecord.Scored> scored, double[] weights) {
    double[] needed = scored.stream().mapToDouble(one -> factorNeeded(one, weights)).toArray();
    if (needed.length == 0) {
      return 1;
    }
    double factor = Math.max(NARROWEST, Math.min(WIDEST, Quantiles.of(needed, COVERED)));
    return 1 + (factor - 1) * needed.length / (needed.length + PRIOR_FORECASTS);
  }

  private static double factorNeeded(ForecastRecord.Scored one, double[] weights) {
    double[] landings = WeightedValues.mix(one.forecast().landings, weights).quantiles(QUANTILES);
    double middle = Quantiles.ofSorted(landings, 0.5);
    double edge = Quantiles.ofSorted(landings, one.late() > middle ? 0.9 : 0.1);
    return Math.abs(one.late() - middle) / Math.max(1, Math.abs(edge - middle));
  }
}
