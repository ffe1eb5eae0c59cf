package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.OutcomeStore;
import dev.daybreak.watch.port.store.RecordedForecast;
import dev.daybreak.watch.query.LiveView;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Scores a live server's recorded pages and forecasts, in the same way as a backtest's {@link
 * DecisionLog}.
 */
public final class LiveScorecard {
  private LiveScorecard() {}

  /** Scores the occurrences that the server watched in the last {@code days} days. */
  public static Scorecard score(WatchContext watch, int days) {
    long from = watch.now() - days * DAY;
    List<Event> pages =
        watch.stores().events().pagesSince(from - DAY).stream().map(StoredEvent::event).toList();
    List<RecordedForecast> kept = watch.stores().forecasts().hourly(from);
    LiveView view = watch.views().current();
    Situation situation = view.situation();
    DecisionLog log = new DecisionLog();
    Map<Occurrence.Key, OutcomeStore.RecordedOutcome> recorded = recorded(watch, view, from);
    Map<Occurrence.Key, Occurrence> occurrences = new LinkedHashMap<>();
    recorded.forEach((key, one) -> occurrences.put(key, occurrence(one, situation.settings())));
    kept.stream()
        .filter(
            one ->
                occurrences.containsKey(one.occurrence())
                    && one.status() != Status.LANDED
                    && one.estimate() != null)
        .forEach(
            one ->
                log.add(
                    new Forecast(
                        one.at(),
                        requireNonNull(occurrences.get(one.occurrence())),
                        one.status(),
                        NONE,
                        one.estimate(),
                        null,
                        NONE,
                        List.of(),
                        Text.EMPTY)));
    Set<String> called = new HashSet<>();
    for (Event event : pages) {
      if (event.occurrences().stream().anyMatch(occurrences::containsKey)
          && (event.type() == Event.Type.PAGE || called.contains(event.incident()))) {
        called.add(event.incident());
        log.add(event);
      }
    }
    List<Outcome> outcomes =
        recorded.values().stream()
            .map(
                one ->
                    Outcome.of(
                        requireNonNull(occurrences.get(one.occurrence())),
                        one.landed(),
                        situation.now()))
            .toList();
    return new Scorer(log)
        .score(outcomes, one -> requireNonNull(recorded.get(one.occurrence().key())).repaired());
  }

  /**
   * The stored outcomes, and the recent ones that are not stored yet. An occurrence that a person
   * marked as skipped or delivered is left out.
   */
  private static Map<Occurrence.Key, OutcomeStore.RecordedOutcome> recorded(
      WatchContext watch, LiveView view, long from) {
    long upTo = Math.max(from - 1, watch.stores().outcomes().recordedUpTo());
    Map<Occurrence.Key, OutcomeStore.RecordedOutcome> recorded = new LinkedHashMap<>();
    Stream.concat(
            watch.stores().outcomes().since(from).stream(),
            new OutcomeRecorder(watch)
                    .changes(view, upTo, view.situation().now() + OccurrenceFinder.CURRENT_SPAN)
                    .stream())
        .forEach(one -> recorded.put(one.occurrence(), one));
    watch.stores().waivers().since(from).forEach(waiver -> recorded.remove(waiver.occurrence()));
    return recorded;
  }

  /**
   * Rebuilds an occurrence with a placeholder deadline that has only what scoring reads, since the
   * real one may no longer be configured.
   */
  private static Occurrence occurrence(OutcomeStore.RecordedOutcome one, Settings settings) {
    Deadline deadline =
        new Deadline(
            one.occurrence().deadline(),
            List.of(),
            Timing.Due.at(LocalTime.MIDNIGHT),
            settings.zone(),
            null,
            null,
            Threshold.of(one.warning()),
            false);
    return new Occurrence(deadline, one.occurrence().due(), List.of());
  }
}
