package dev.daybreak.core.metric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** A request's samples, in arrays since there may be millions. */
public final class Samples {
  /** Past this, a sum of them could overflow. */
  private static final double LARGEST = 1e290;

  /**
   * Some samples that follow one another, from {@code first} on, and what their sender says of
   * their series.
   */
  public record SeriesSamples(SeriesKey key, String type, String units, int first) {}

  /** Samples that a host has summed up itself. */
  public record Summary(int stretch, Point point) {}

  private final List<SeriesSamples> stretches = new ArrayList<>();
  private final List<Summary> summaries = new ArrayList<>();
  private long[] times = new long[16];
  private double[] values = new double[16];
  private int size;
  private int skipped;
  private int histograms;

  /** What is added next belongs to this series. */
  public Samples of(SeriesKey key, String type, String units) {
    stretches.add(new SeriesSamples(key, type, units, size));
    return this;
  }

  /** What was added from an index on belongs to this series. */
  public void since(int first, SeriesKey key, String type) {
    stretches.add(new SeriesSamples(key, type, "", first));
  }

  public Samples of(SeriesKey key) {
    return of(key, "", "");
  }

  /**
   * Adds a sample. A NaN, a stale marker, or an infinite or huge value is only counted as skipped.
   */
  public Samples add(long at, double value) {
    if (!(Math.abs(value) <= LARGEST)) {
      skipped++;
      return this;
    }
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      values = Arrays.copyOf(values, 2 * size);
    }
    times[size] = at;
    values[size++] = value;
    return this;
  }

  public Samples addSummary(long at, double sum, long count, double min, double max) {
    if (count > 0 && DoubleStream.of(sum, min, max).allMatch(value -> Math.abs(value) <= LARGEST)) {
      summaries.add(
          new Summary(stretches.size() - 1, new Point(at, sum, count, min, max, sum / count, 1)));
    } else {
      skipped++;
    }
    return this;
  }

  public List<SeriesSamples> stretches() {
    return stretches;
  }

  /** The index after a stretch's last sample. */
  public int end(int stretch) {
    return stretch + 1 < stretches.size() ? stretches.get(stretch + 1).first() : size;
  }

  public List<Summary> summaries() {
    return summaries;
  }

  public int size() {
    return size;
  }

  public long time(int index) {
    return times[index];
  }

  public double value(int index) {
    return values[index];
  }

  /** Counts a native histogram, which is left out. */
  public void skipHistogram() {
    histograms++;
  }

  public int histograms() {
    return histograms;
  }

  public int skipped() {
    return skipped;
  }
}
