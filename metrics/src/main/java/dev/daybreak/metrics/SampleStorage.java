package dev.daybreak.metrics;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Stores samples and rolled-up rows. Each call is given the transaction that updates the window
 * index. Storage in another database commits separately, so any call may be repeated and must then
 * give the same rows.
 */
public interface SampleStorage {
  /** A series' point. */
  record RollUpRow(int series, Point point, RawSample latest) {
    /**
     * Only a host's five-minute row keeps its latest sample, which the next increase counts from.
     */
    RollUpRow(int series, Point point) {
      this(series, point, new RawSample(point.at(), Double.NaN));
    }
  }

  /** Takes raw samples one at a time. */
  interface SampleConsumer {
    void take(int series, long at, double value);
  }

  /** A source of raw samples. */
  interface SampleSupplier {
    void giveTo(SampleConsumer taker);
  }

  /** Records the cluster id of each new series. */
  void registerSeries(Handle handle, Map<Integer, Integer> clusters);

  /** A sample or row replaces one of the same series and time. */
  void addSamples(Handle handle, SampleSupplier samples);

  void addRows(Handle handle, Precision precision, List<RollUpRow> rows);

  /**
   * Writes a window's rows from those of the level below, inside the database, and returns how
   * many. For five minutes, it writes the clusters' rows from the hosts'.
   */
  long rollUp(Handle handle, Window window);

  /**
   * Reads the raw samples in a time span, each series' in order of time. {@code series} is null for
   * all series.
   */
  void samples(
      Handle handle, long from, long until, @Nullable List<Integer> series, SampleConsumer taker);

  /** The rows whose time is in a span. */
  void rows(
      Handle handle,
      Precision precision,
      long from,
      long until,
      @Nullable List<Integer> series,
      Consumer<RollUpRow> taker);

  /** Tidies a five-minute window's raw samples, now that few more will come. */
  default void compact(Handle handle, Window window) {}

  void delete(Handle handle, Window window);
}
