package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.OutcomeStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Scanner;
import java.time.LocalTime;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Scores what a server really said, as a backtest's journal is scored. */
public final class LiveRecord {
  private LiveRecord() {}

  /** Over the nights of some days that it was watching. */
  public static Scorecard score(Scanner scanner, NightStore store, int days) {
    long from = scanner.now() - days * DAY;
    List<Event> pages = store.pages(from - DAY).stream().map(Posted::event).toList();
    List<NightStore.Kept> kept = store.hourlyForecasts(from);
    return scanner.look(
        (situation, ledger) -> {
          Journal journal = new Journal();
          Map<Occurrence.Key, OutcomeStore.Recorded> recorded =
              recorded(scanner, store, situation, from);
          Map<Occurrence.Key, Occurrence> nights = new LinkedHashMap<>();
          recorded.forEach((key, one) -> nights.put(key, occurrence(one, situation.settings())));
          kept.stream()
              .filter(
                  one ->
                      nights.containsKey(one.occurrence())
                          && one.status() != Status.LANDED
                          && one.time("p50") != NONE)
              .forEach(
                  one ->
                      journal.add(
                          new Forecast(
                              one.at(),
                              requireNonNull(nights.get(one.occurrence())),
                              one.status(),
                              NONE,
                              new Estimate(
                                  one.time("p10"),
                                  one.time("p50"),
                                  one.time("p90"),
                                  ((Number) requireNonNull(one.shape().get("miss"))).doubleValue()),
                              null,
                              NONE,
                              List.of(),
                              Text.EMPTY)));
          Set<String> called = new HashSet<>();
          for (Event event : pages) {
            if (event.nights().stream().anyMatch(nights::containsKey)
                && (event.type() == Event.Type.PAGE || called.contains(event.incident()))) {
              called.add(event.incident());
              journal.add(event);
            }
          }
          List<Outcome> outcomes =
              recorded.values().stream()
                  .map(
                      one ->
                          Outcome.of(
                              requireNonNull(nights.get(one.occurrence())),
                              one.landed(),
                              situation.now()))
                  .toList();
          return new Scorer(journal)
              .score(
                  outcomes, one -> requireNonNull(recorded.get(one.occurrence().key())).repaired());
        });
  }

  /**
   * What is stored, and then tonight's. A report that was skipped or delivered otherwise is not
   * scored.
   */
  private static Map<Occurrence.Key, OutcomeStore.Recorded> recorded(
      Scanner scanner, NightStore store, Situation situation, long from) {
    long upTo = Math.max(from - 1, store.outcomes().recordedUpTo());
    Map<Occurrence.Key, OutcomeStore.Recorded> recorded = new LinkedHashMap<>();
    Stream.concat(
            store.outcomes().since(from).stream(),
            new OutcomeRecorder(scanner, store)
                .changes(situation, upTo, situation.now() + Agenda.TONIGHT).stream())
        .forEach(one -> recorded.put(one.occurrence(), one));
    store.outcomes().waivers(from).forEach(waiver -> recorded.remove(waiver.occurrence()));
    return recorded;
  }

  /** With its deadline as far as scoring reads that, since it may no longer be configured. */
  private static Occurrence occurrence(OutcomeStore.Recorded one, Settings settings) {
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
