package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.outcome.OutcomeReader;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.RecordedForecast;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    Situation situation = watch.views().current().situation();
    DecisionLog log = new DecisionLog();
    Map<String, Long> watchedSince = new HashMap<>(situation.conditions().watchedSince());
    Map<Occurrence.Key, OutcomeReader.ScoredOutcome> recorded = new LinkedHashMap<>();
    for (OutcomeReader.ScoredOutcome one :
        watch.outcomes().recorded(situation, "", from, Long.MAX_VALUE, Integer.MAX_VALUE)) {
      recorded.put(one.outcome().occurrence().key(), one);
    }
    situation.settings().deadlines().stream()
        .flatMap(
            deadline ->
                OutcomeReader.open(
                    situation, deadline, from, situation.now() + OccurrenceFinder.CURRENT_SPAN)
                    .stream())
        .forEach(
            one ->
                recorded.putIfAbsent(
                    one.occurrence().key(), new OutcomeReader.ScoredOutcome(one, false)));
    recorded
        .keySet()
        .removeIf(
            key ->
                key.due()
                    < watchedSince.computeIfAbsent(
                        key.deadline(),
                        gone -> watch.stores().deadlines().watchedSince(gone, situation.now())));
    Map<Occurrence.Key, Occurrence> occurrences = new LinkedHashMap<>();
    recorded.forEach((key, one) -> occurrences.put(key, one.outcome().occurrence()));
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
        recorded.values().stream().map(OutcomeReader.ScoredOutcome::outcome).toList();
    return new Scorer(log)
        .score(outcomes, one -> requireNonNull(recorded.get(one.occurrence().key())).repaired());
  }
}
