package dev.daybreak.core.forecast;

import java.util.SplittableRandom;

/**
 * Evenly spread numbers in [0, 1), one for each sample. They depend only on a name, so a forecast
 * never changes between two decisions unless its inputs have.
 */
record SampleFractions(double first, double step) {
  private static final double[] STEPS = {
    0.6180339887498949, 0.4142135623730951, 0.7320508075688772, 0.6457513110645907
  };

  /** Different values of {@code use}, 0 to 3, give unrelated sequences for the same name. */
  static SampleFractions of(String name, int use) {
    return new SampleFractions(
        new SplittableRandom(name.hashCode() * 4L + use).nextDouble(), STEPS[use]);
  }

  double at(int sample) {
    double value = first + sample * step;
    return value - (int) value;
  }
}
