package dev.daybreak.core.statistics;

/**
 * The logistic distribution with unit variance. It is close to the normal one, and easy to invert.
 */
public final class Logistic {
  private static final double STEEPNESS = Math.PI / Math.sqrt(3);

  private Logistic() {}

  /** The share that lies above a value. */
  public static double above(double value) {
    return 1 / (1 + Math.exp(STEEPNESS * value));
  }

  /** The value that a share lies below. */
  public static double quantile(double share) {
    return Math.log(share / (1 - share)) / STEEPNESS;
  }
}
