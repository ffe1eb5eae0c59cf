package dev.daybreak.metrics;

import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.stream.Stream;

/** What became of a request's samples. */
public final class WriteResult {
  /**
   * What happened to a sample. STORED, NOT_A_NUMBER and NATIVE_HISTOGRAM are not reported as
   * errors.
   */
  public enum SampleFate {
    STORED,
    NOT_A_NUMBER,
    TOO_OLD,
    IN_THE_FUTURE,
    TOO_MANY_SERIES,
    NATIVE_HISTOGRAM
  }

  private final long[] counts = new long[SampleFate.values().length];

  @SuppressWarnings("EnumOrdinal") // It is called for every sample, and a map would box each count.
  void add(SampleFate fate, long count) {
    counts[fate.ordinal()] += count;
  }

  @SuppressWarnings("EnumOrdinal")
  public long count(SampleFate fate) {
    return counts[fate.ordinal()];
  }

  /** A sentence for each kind of refusal. */
  public List<Text> problems() {
    return Stream.of(SampleFate.TOO_OLD, SampleFate.IN_THE_FUTURE, SampleFate.TOO_MANY_SERIES)
        .filter(fate -> count(fate) > 0)
        .map(
            fate ->
                MetricPhrase.REFUSED_SAMPLES.text(
                    count(fate),
                    fate == SampleFate.TOO_OLD
                        ? MetricPhrase.TOO_OLD.text()
                        : fate == SampleFate.IN_THE_FUTURE
                            ? MetricPhrase.OVER_HOUR_AHEAD.text()
                            : MetricPhrase.TOO_MANY_SERIES.text()))
        .toList();
  }
}
