package dev.daybreak.watch.port.store;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import java.util.List;
import java.util.Map;

/** Samples and their roll-ups. Spans are in milliseconds, from one instant up to another. */
public interface MetricStore {
  /** Takes raw samples one at a time. */
  interface SampleReader {
    void read(SeriesKey key, long at, double value);
  }

  /** Commits Daybreak's own samples. They may be older than the limit for samples from outside. */
  void record(Samples samples);

  /** The windows that overlap a span, with the samples that are not yet rolled up. */
  List<Curve> read(Selector selector, Precision precision, long from, long until);

  /** Passes the raw samples in a span to the reader, each series' in order of time. */
  void scan(Selector selector, long from, long until, SampleReader reader);

  /**
   * Like {@link #scan}, but begins each series that has a sample in the span with its sample before
   * that.
   */
  void scanFromPrevious(Selector selector, long from, long until, SampleReader reader);

  /** For each series, the time of a sample within an hour of its newest. */
  Map<SeriesKey, Long> seen(Selector selector);
}
