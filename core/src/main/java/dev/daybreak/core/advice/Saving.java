package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.MINUTE;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * What a change would have done for the late occurrences.
 *
 * @param onTime for each deadline that gains, how many of its late occurrences would have been on
 *     time
 * @param seconds how much earlier they would all have landed together
 */
record Saving(Map<String, Integer> onTime, long seconds) {
  static Saving of(List<PastOccurrence> late, ToLongFunction<PastOccurrence> newLateness) {
    Map<String, Integer> onTime = new TreeMap<>();
    long seconds = 0;
    for (PastOccurrence one : late) {
      long lateness = newLateness.applyAsLong(one);
      if (lateness <= 0 || lateness <= one.lateness() - MINUTE) {
        onTime.merge(one.deadline(), lateness <= 0 ? 1 : 0, Integer::sum);
        seconds += one.lateness() - lateness;
      }
    }
    return new Saving(onTime, seconds);
  }

  int total() {
    return onTime.values().stream().mapToInt(count -> count).sum();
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
