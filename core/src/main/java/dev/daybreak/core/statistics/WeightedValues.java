package dev.daybreak.core.statistics;

import java.util.Arrays;

/** Collects values with weights, and gives evenly spaced quantiles of them. */
public final class WeightedValues {
  private double[] values = new double[64];
  private double[] weights = new double[64];
  private int size;
  private double total;

  /** Values must be added in ascending order. */
  public void add(double value, double weight) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    if (weight > 0) {
      values[size] = value;
      weights[size++] = weight;
      total += weight;
    }
  }

  /** Mixes some ascending arrays. Each array's share is divided evenly among its values. */
  public static WeightedValues mix(double[][] ascending, double[] shares) {
    WeightedValues mixed = new WeightedValues();
    int[] next = new int[ascending.length];
    while (true) {
      int least = -1;
      for (int i = 0; i < next.length; i++) {
        if (next[i] < ascending[i].length
            && (least < 0 || ascending[i][next[i]] < ascending[least][next[least]])) {
          least = i;
        }
      }
      if (least < 0) {
        return mixed;
      }
      mixed.add(ascending[least][next[least]++], shares[least] / ascending[least].length);
    }
  }

  public double total() {
    return total;
  }

  /**
   * The middles of {@code count} equal slices of the weight, ascending. Each is one of the values,
   * so a gap between two usual times stays a gap.
   */
  public double[] quantiles(int count) {
    double[] quantiles = new double[size == 0 ? 0 : count];
    int at = 0;
    double below = 0;
    for (int i = 0; i < quantiles.length; i++) {
      while (at < size - 1 && below + weights[at] < (i + 0.5) / count * total) {
        below += weights[at++];
      }
      quantiles[i] = values[at];
    }
    return quantiles;
  }
}
