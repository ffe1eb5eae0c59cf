package dev.daybreak.core.statistics;

import java.util.Arrays;

/** Order statistics of small arrays. The arrays given are never changed. */
public final class Quantiles {
  private Quantiles() {}

  public static double median(double[] values) {
    return of(values, 0.5);
  }

  public static double median(double[] values, int from, int to) {
    return select(Arrays.copyOfRange(values, from, to), 0.5);
  }

  public static double of(double[] values, double share) {
    return select(values.clone(), share);
  }

  /**
   * Hoare's selection, which reorders the values. It avoids sorting, because fitting takes several
   * medians for every task.
   */
  private static double select(double[] values, double share) {
    double rank = share * (values.length - 1);
    int below = (int) rank;
    for (int low = 0, high = values.length - 1; low < high; ) {
      double pivot = values[below];
      int i = low;
      int j = high;
      while (i <= j) {
        while (values[i] < pivot) {
          i++;
        }
        while (values[j] > pivot) {
          j--;
        }
        if (i <= j) {
          double swapped = values[i];
          values[i++] = values[j];
          values[j--] = swapped;
        }
      }
      low = j < below ? i : low;
      high = below < i ? j : high;
    }
    double next = values[values.length - 1];
    for (int i = below + 1; i < values.length; i++) {
      next = Math.min(next, values[i]);
    }
    return values[below] + (rank - below) * (next - values[below]);
  }

  public static double[] sorted(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted;
  }

  /** Interpolates between neighbours. */
  public static double ofSorted(double[] sorted, double share) {
    double rank = share * (sorted.length - 1);
    int below = (int) rank;
    int above = Math.min(below + 1, sorted.length - 1);
    return sorted[below] + (rank - below) * (sorted[above] - sorted[below]);
  }

  /** The mean after dropping values more than 1.5 interquartile ranges outside the quartiles. */
  public static double fencedMean(double[] values) {
    double[] sorted = sorted(values);
    double low = ofSorted(sorted, 0.25);
    double high = ofSorted(sorted, 0.75);
    double fence = 1.5 * (high - low);
    double sum = 0;
    int count = 0;
    for (double value : sorted) {
      if (value >= low - fence && value <= high + fence) {
        sum += value;
        count++;
      }
    }
    return sum / count;
  }

  /**
   * A standard deviation from the steps between neighbours, so that neither an outlier nor a
   * lasting change inflates it. Needs two values.
   */
  public static double stepNoise(double[] values) {
    double[] steps = new double[values.length - 1];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = Math.abs(values[i + 1] - values[i]);
    }
    return select(steps, 0.5) * 1.4826 / Math.sqrt(2);
  }
}
