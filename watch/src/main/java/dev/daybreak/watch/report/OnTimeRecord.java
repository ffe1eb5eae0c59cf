package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.plan.Plan;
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
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Whether each past occurrence was on time. What the server recorded then comes first, and the runs
 * in memory fill in before and after that.
 */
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

  /**
   * Covers the occurrences that were due from an instant up to now. A skipped one is left out, and
   * one that was delivered some other way counts from when it was marked.
   */
  public OnTimeRecord(WatchContext watch, LiveView view, List<Deadline> deadlines, long from) {
    Situation situation = view.situation();
    OccurrenceFinder finder = situation.fit().occurrenceFinder();
    deadlines.forEach(deadline -> byDeadline.put(deadline.name(), new TreeMap<>()));
    watch.stores().outcomes().since(from).forEach(one -> put(one.occurrence(), one.landed()));
    for (Deadline deadline : deadlines) {
      NavigableMap<Long, Boolean> own = of(deadline);
      long first =
          Math.max(
              from,
              Math.max(
                  view.heldSince() + 2 * DAY, finder.model().schedules().changes().firstTime()));
      // The margin keeps an occurrence from counting twice after its due time was moved.
      long before =
          own.isEmpty() ? situation.now() : own.firstKey() - Math.min(DAY, deadline.window()) / 2;
      long lastRecorded = own.isEmpty() ? situation.now() : own.lastKey();
      situation
          .guarded(
              deadline,
              () ->
                  Stream.concat(
                          finder.between(deadline, first, before).stream(),
                          finder
                              .between(
                                  deadline,
                                  Math.max(
                                      first,
                                      Math.max(
                                              lastRecorded,
                                              watch.stores().outcomes().recordedUpTo())
                                          + 1),
                                  situation.now())
                              .stream())
                      .toList(),
              List::<Occurrence>of)
          .forEach(one -> put(one.key(), Plan.landing(finder, one, situation.now())));
    }
    for (Waiver waiver : watch.stores().waivers().since(from - DAY)) {
      long due = waiver.occurrence().due();
      byDeadline
          .getOrDefault(waiver.occurrence().deadline(), new TreeMap<>())
          .computeIfPresent(
              due,
              (same, onTime) ->
                  waiver.kind() == Waiver.WaiverKind.SKIPPED ? null : onTime || waiver.at() <= due);
    }
  }

  private void put(Occurrence.Key occurrence, long landed) {
    Optional.ofNullable(byDeadline.get(occurrence.deadline()))
        .ifPresent(own -> own.put(occurrence.due(), landed != NONE && landed <= occurrence.due()));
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
