package dev.daybreak.core.model;

import dev.daybreak.core.statistics.Quantiles;

/**
 * Tracks the typical level of a series of log durations through noise, outliers and lasting
 * changes. A "surprise" is a value minus the level just before it, so the surprises are the model's
 * real prediction errors.
 */
final class DurationLevel {
  private static final double OUTLIER_SIGMAS = 3;
  private static final double LEAST_OUTLIER = 0.25;

  private final double threshold;
  private final double gain;
  private final boolean followsChanges;
  private int weight;
  private double former = Double.NaN;

  /** The previous value's surprise if it was an outlier, which may yet prove lasting; else 0. */
  private double pending;

  /** The surprises of the values that it was made with. */
  final double[] surprises;

  double level;

  /** The level before a lasting change that the last value confirmed; else NaN. */
  double changedFrom = Double.NaN;

  /** The sum of the surprises' sizes, outliers capped. */
  double loss;

  /** The {@code gain} is the share of an ordinary surprise that the level takes on. */
  DurationLevel(double[] values, double noise, double gain, boolean followsChanges) {
    this.gain = gain;
    this.followsChanges = followsChanges;
    threshold = threshold(noise);
    weight = Math.min(values.length, 5);
    level = Quantiles.median(values, 0, weight);
    surprises = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      surprises[i] = add(values[i]);
    }
  }

  /** A copy that goes on from where another has got to. */
  DurationLevel(DurationLevel other) {
    threshold = other.threshold;
    gain = other.gain;
    followsChanges = other.followsChanges;
    weight = other.weight;
    former = other.former;
    pending = other.pending;
    level = other.level;
    surprises = new double[0];
  }

  /** Takes the next value, and returns its surprise. */
  double add(double value) {
    double surprise = value - level;
    loss += Math.min(threshold, Math.abs(surprise));
    changedFrom = Double.NaN;
    if (Math.abs(surprise) <= threshold) {
      level += surprise * Math.max(gain, 1.0 / ++weight);
      pending = 0;
    } else if (followsChanges && pending * surprise > 0) {
      former = level;
      changedFrom = level;
      level += Math.signum(surprise) * Math.min(Math.abs(surprise), Math.abs(pending));
      weight = 2;
      pending = 0;
      // The previous surprise already records this change. Replaying both would double its
      // probability.
      return value - level;
    } else if (Math.abs(value - former) <= threshold) {
      level = (former + value) / 2;
      former = Double.NaN;
      weight = 3;
      pending = 0;
    } else {
      pending = surprise;
    }
    return surprise;
  }

  static double threshold(double noise) {
    return Math.max(LEAST_OUTLIER, OUTLIER_SIGMAS * noise);
  }
}
