package dev.daybreak.core.metric;

/**
 * A sample, or the samples of the window that begins at its time.
 *
 * @param means the sum of its hosts' means in each of its five-minute parts
 * @param parts how many of those have samples
 * @param increase how much its hosts counted since their samples before it; NaN if that is not
 *     known
 * @param rates like {@code means}, for each host's increase per second; NaN if that is not known
 */
public record Point(
    long at,
    double sum,
    long count,
    double min,
    double max,
    double means,
    int parts,
    double increase,
    double rates) {
  public Point(long at, double sum, long count, double min, double max, double means, int parts) {
    this(at, sum, count, min, max, means, parts, Double.NaN, Double.NaN);
  }

  public static Point of(long at, double value) {
    return new Point(at, value, 1, value, value, value, 1);
  }

  /**
   * How much a counter rose from one sample to the next. One that fell was reset, and has counted
   * from 0.
   */
  public static double step(double before, double value) {
    return Math.max(0, value >= before ? value - before : value);
  }

  public double mean() {
    return sum / count;
  }

  /** The sum over its hosts, averaged over its time. */
  public double overHosts() {
    return means / parts;
  }

  /** The increase per second, summed over its hosts and averaged over its time. */
  public double rate() {
    return rates / parts;
  }

  public boolean hasIncrease() {
    return !Double.isNaN(increase);
  }

  public Point withoutIncrease() {
    return new Point(at, sum, count, min, max, means, parts);
  }
}
