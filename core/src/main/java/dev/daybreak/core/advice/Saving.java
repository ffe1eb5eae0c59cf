package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.deadline.Occurrence;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * What a change would have done for the late occurrences.
 *
 * @param gains the occurrences that gain, each with whether it would have been on time
 * @param seconds how much earlier they would all have landed together
 */
record Saving(Map<Occurrence.Key, Boolean> gains, long seconds) {
  /** A problem is taken to be over once so long a time without it would be rarer than this. */
  private static final double UNLIKELY = 0.005;

  static Saving of(List<PastOccurrence> late, ToLongFunction<PastOccurrence> newLateness) {
    Map<Occurrence.Key, Boolean> gains = new HashMap<>();
    long seconds = 0;
    for (PastOccurrence one : late) {
      long lateness = newLateness.applyAsLong(one);
      if (lateness <= 0 || lateness <= one.lateness() - MINUTE) {
        gains.put(one.occurrence().key(), lateness <= 0);
        seconds += one.lateness() - lateness;
      }
    }
    return new Saving(gains, seconds);
  }

  /** With some occurrences that never landed, and would have been on time. */
  Saving andSaves(List<Occurrence.Key> more) {
    Map<Occurrence.Key, Boolean> all = new HashMap<>(gains);
    more.forEach(occurrence -> all.put(occurrence, true));
    return new Saving(all, seconds);
  }

  List<String> deadlines() {
    return gains.keySet().stream().map(Occurrence.Key::deadline).distinct().sorted().toList();
  }

  int onTime(String deadline) {
    return (int)
        gains.entrySet().stream()
            .filter(gain -> gain.getValue() && gain.getKey().deadline().equals(deadline))
            .count();
  }

  int total() {
    return Collections.frequency(gains.values(), true);
  }

  /**
   * Whether the problem may still be there, given each deadline's due times. It is not if it used
   * to come often, and has stayed away.
   */
  boolean isStillNeeded(Map<String, List<Long>> dues) {
    return deadlines().stream()
        .anyMatch(
            deadline -> {
              LongSummaryStatistics own =
                  gains.keySet().stream()
                      .filter(key -> key.deadline().equals(deadline))
                      .mapToLong(Occurrence.Key::due)
                      .summaryStatistics();
              List<Long> all = dues.getOrDefault(deadline, List.of());
              long since = all.stream().filter(due -> due > own.getMax()).count();
              return Math.pow(1 - own.getCount() / (all.size() - since + 2.0), (double) since)
                  >= UNLIKELY;
            });
  }

  /**
   * Of some savings, from the smallest change to the largest, the first that saves nine tenths as
   * many as the best.
   */
  static int smallestThatServes(List<Saving> savings) {
    int most = savings.stream().mapToInt(Saving::total).max().orElse(0);
    return IntStream.range(0, savings.size())
        .filter(i -> savings.get(i).total() >= 0.9 * most)
        .findFirst()
        .orElse(0);
  }
}
