package dev.daybreak.core.statistics;

/**
 * Past lengths of something that can drag on, such as a wait or a repair. One extra assumed value
 * with a power-law tail is included, so that it still gives an answer beyond the longest past
 * value: the longer it has lasted, the longer it is expected to last.
 */
public final class TailDistribution {
  private static final double POWER = 2;

  // Limits a value from the tail to about seven times the tail's start.
  private static final double RAREST = 0.02;

  private final double[] sorted;

  public TailDistribution(double[] cases) {
    sorted = Quantiles.sorted(cases);
  }

  public int countAbove(double value) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] > value) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return sorted.length - low;
  }

  /**
   * Samples a value above {@code reached}.
   *
   * @param least where the assumed tail starts, if that is above {@code reached}
   * @param chance in [0, 1)
   */
  public double draw(double reached, double least, double chance) {
    int count = countAbove(reached);
    double rank = chance * (count + 1);
    if (rank < count) {
      return sorted[sorted.length - count + (int) rank];
    }
    return Math.max(reached, least) * Math.pow(Math.max(RAREST, 1 - (rank - count)), -1 / POWER);
  }
}
