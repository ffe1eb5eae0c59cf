package dev.daybreak.watch.ingest;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are dated well in the future, as a wrong time zone makes them. Such a row is
 * withdrawn when its attempt is reported to have ended, so that it cannot overrule that later.
 */
final class FutureRows {
  private static final int MOST_RUNS = 10_000;

  private final Map<RunKey, Set<Attempt>> byRun = new LinkedHashMap<>();

  /**
   * A row cannot have been observed after it arrived. Such a time is dropped, or it would hide
   * every later row of its attempt.
   */
  static Attempt observedBy(Attempt row, long now) {
    return row.observed() > now + MINUTE
        ? row.with(row.state(), row.start(), row.end(), NONE)
        : row;
  }

  synchronized void add(List<Attempt> rows, long now) {
    for (Attempt row : rows) {
      if (row.aheadOf(now) && byRun.size() < MOST_RUNS) {
        byRun
            .computeIfAbsent(new RunKey(row.task(), row.cycle()), same -> new LinkedHashSet<>())
            .add(row);
      }
    }
  }

  synchronized void remove(List<Attempt> rows) {
    rows.forEach(
        row ->
            byRun.getOrDefault(new RunKey(row.task(), row.cycle()), new HashSet<>()).remove(row));
  }

  /** Returns the future-dated rows that the new {@code rows} correct. */
  synchronized List<Attempt> correctedBy(List<Attempt> rows, long now) {
    if (first(now) == null) {
      return List.of();
    }
    return rows.stream()
        .filter(row -> row.state().ended() && !row.aheadOf(now))
        .flatMap(
            row ->
                byRun.getOrDefault(new RunKey(row.task(), row.cycle()), Set.of()).stream()
                    .filter(row::sameAttempt))
        .filter(row -> row.aheadOf(now))
        .distinct()
        .toList();
  }

  /** The first that is still in the future, or null. */
  synchronized @Nullable Attempt first(long now) {
    byRun.values().removeIf(rows -> rows.stream().noneMatch(row -> row.aheadOf(now)));
    return byRun.values().stream().flatMap(Set::stream).findFirst().orElse(null);
  }
}
