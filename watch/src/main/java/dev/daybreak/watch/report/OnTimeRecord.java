package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.query.LiveView;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The share of past occurrences that were on time, from the record. */
public final class OnTimeRecord {
  /** How many of some occurrences were on time. */
  public record Share(int onTime, int total) {
    public boolean meets(double target) {
      return onTime >= target * total - 1e-9;
    }

    /** Rounded down to a tenth, so that a missed target never looks met. */
    public String percent() {
      return total == 0 ? "–" : Text.number(Math.floor(1000.0 * onTime / total) / 10) + "%";
    }
  }

  private final Map<String, NavigableMap<Long, Boolean>> byDeadline = new HashMap<>();

  /** Covers the occurrences that were due from an instant up to now. A skipped one is left out. */
  public OnTimeRecord(WatchContext watch, LiveView view, List<Deadline> deadlines, long from) {
    for (Deadline deadline : deadlines) {
      NavigableMap<Long, Boolean> own = new TreeMap<>();
      watch.outcomes().between(view.situation(), deadline, from, view.situation().now()).stream()
          .filter(Outcome::counts)
          .forEach(one -> own.put(one.occurrence().due(), !one.late()));
      byDeadline.put(deadline.name(), own);
    }
  }

  private NavigableMap<Long, Boolean> of(Deadline deadline) {
    return requireNonNull(byDeadline.get(deadline.name()));
  }

  public Share whole(Deadline deadline) {
    return share(of(deadline).values());
  }

  public Share in(YearMonth month, Deadline deadline) {
    ToLongFunction<YearMonth> start =
        one -> deadline.clock().instant(one.atDay(1).toEpochDay() * DAY);
    return share(
        of(deadline)
            .subMap(start.applyAsLong(month), start.applyAsLong(month.plusMonths(1)))
            .values());
  }

  private static Share share(Collection<Boolean> onTime) {
    return new Share(Collections.frequency(onTime, true), onTime.size());
  }
}
