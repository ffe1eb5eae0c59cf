package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.RunKey;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A deadline's occurrences from before it, or the graph under it, was last edited. No others are
 * due from {@code from} to {@code upTo}, whatever the deadline says now.
 *
 * @param terms a digest of the deadline and the graph as they are now
 */
public record FixedRecord(
    String terms,
    long from,
    long upTo,
    NavigableMap<Long, RecordedOccurrence> byDue,
    Set<RunKey> runs) {
  static final FixedRecord EMPTY = of("", NONE, NONE, List.of());

  public static FixedRecord of(
      String terms, long from, long upTo, List<RecordedOccurrence> recorded) {
    NavigableMap<Long, RecordedOccurrence> byDue = new TreeMap<>();
    recorded.forEach(one -> byDue.put(one.key().due(), one));
    return new FixedRecord(
        terms,
        from,
        upTo,
        byDue,
        recorded.stream().flatMap(one -> one.runs().stream()).collect(Collectors.toSet()));
  }

  /**
   * Whether an occurrence by today's terms would rewrite the past, or promise a run a second time.
   */
  boolean overrules(Occurrence occurrence) {
    return (occurrence.due() >= from && occurrence.due() <= upTo)
        || runs.containsAll(occurrence.runs());
  }
}
