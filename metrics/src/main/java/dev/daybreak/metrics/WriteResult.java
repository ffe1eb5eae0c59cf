package dev.daybreak.metrics;

import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.messages.Text;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What became of a request's samples. */
public final class WriteResult {
  /** What happened to a sample. STORED and NOT_A_NUMBER are not reported as errors. */
  public enum SampleFate {
    STORED,
    NOT_A_NUMBER,
    TOO_OLD,
    IN_THE_FUTURE,
    TOO_MANY_SERIES
  }

  private final Map<SampleFate, Long> counts = new EnumMap<>(SampleFate.class);

  void add(SampleFate fate, long count) {
    counts.merge(fate, count, Long::sum);
  }

  public long count(SampleFate fate) {
    return counts.getOrDefault(fate, 0L);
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
