package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.statistics.TailDistribution;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The rare long runs and long waits of all tasks together. One task's own history is too short to
 * say how such a run ends.
 */
public final class Overruns {
  private static final double[] SIZE_LIMITS = {2 * MINUTE, 6 * MINUTE, 20 * MINUTE, 60 * MINUTE};

  private final List<TailDistribution> ratiosBySize;
  private final int[] runsBySize;
  private final double[] longestUnaided;
  private final TailDistribution extraWaits;

  private Overruns(OverrunsBuilder builder) {
    ratiosBySize =
        builder.ratios.stream()
            .map(cases -> new TailDistribution(cases.build().toArray()))
            .toList();
    runsBySize = builder.runs;
    longestUnaided = builder.longestUnaided;
    extraWaits = new TailDistribution(builder.waits.build().toArray());
  }

  private static int size(double duration) {
    int size = 0;
    while (size < SIZE_LIMITS.length && duration > SIZE_LIMITS[size]) {
      size++;
    }
    return size;
  }

  /** Outliers among tasks of about this duration, as multiples of the duration expected. */
  public TailDistribution ratios(double duration) {
    return ratiosBySize.get(size(duration));
  }

  /** The largest multiple at which an attempt of about this duration still succeeded by itself. */
  public double longestUnaided(double duration) {
    return longestUnaided[size(duration)];
  }

  /** The share of runs of about this duration that were outliers beyond a multiple. */
  public double shareBeyond(double duration, double ratio) {
    return (ratios(duration).countAbove(ratio) + 1 / Math.max(1, ratio))
        / (runsBySize[size(duration)] + 20);
  }

  /** Seconds waited beyond a task's usual wait, in runs that exceeded its 90th percentile wait. */
  public TailDistribution extraWaits() {
    return extraWaits;
  }

  static final class OverrunsBuilder {
    private final List<DoubleStream.Builder> ratios =
        Stream.generate(DoubleStream::builder).limit(SIZE_LIMITS.length + 1).toList();
    private final int[] runs = new int[SIZE_LIMITS.length + 1];
    private final double[] longestUnaided = new double[SIZE_LIMITS.length + 1];
    private final DoubleStream.Builder waits = DoubleStream.builder();

    void addRun(double duration, double ratio, boolean outlier) {
      runs[size(duration)]++;
      if (outlier) {
        ratios.get(size(duration)).add(ratio);
      }
    }

    void addSuccess(double duration, double ratio) {
      longestUnaided[size(duration)] = Math.max(longestUnaided[size(duration)], ratio);
    }

    void addExtraWait(double seconds) {
      waits.add(seconds);
    }

    Overruns build() {
      return new Overruns(this);
    }
  }
}
