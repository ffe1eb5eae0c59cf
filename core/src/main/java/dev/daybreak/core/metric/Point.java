package dev.daybreak.core.metric;

/**
 * A sample, or the samples of the window that begins at its time.
 *
 * @param means the sum of its hosts' means in each of its five-minute parts
 * @param parts how many of those have samples
 */
public record Point(
    long at, double sum, long count, double min, double max, double means, int parts) {
  public static Point of(long at, double value) {
    return new Point(at, value, 1, value, value, value, 1);
  }

  public double mean() {
    return sum / count;
  }

  /** The sum over its hosts, averaged over its time. */
  public double overHosts() {
    return means / parts;
  }
}
