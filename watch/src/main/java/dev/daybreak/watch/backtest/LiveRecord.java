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
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Scanner;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Scores what a server really said, as a backtest's journal is scored. */
public final class LiveRecord {
  private LiveRecord() {}

  /** Over the nights of some days that it was watching. */
  public static Scorecard score(Scanner scanner, NightStore store, int days) {
    long from = Math.max(scanner.heldSince() + 2 * DAY, scanner.now() - days * DAY);
    List<Event> pages = store.pages(from - DAY).stream().map(Posted::event).toList();
    List<NightStore.Kept> kept = store.hourlyForecasts(from);
    return scanner.look(
        (situation, ledger) -> {
          Journal journal = new Journal();
          Map<Occurrence.Key, Occurrence> nights =
              situation.fit().agenda().between(from, situation.now() + Agenda.TONIGHT).stream()
                  .filter(
                      occurrence ->
                          occurrence.due() >= scanner.watchingSince(occurrence.deadline().name()))
                  .collect(Collectors.toMap(Occurrence::key, occurrence -> occurrence));
          nights.values().stream()
              .sorted(Comparator.comparingLong(Occurrence::due))
              .forEach(journal::add);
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
          return new Scorer(journal).score(situation.fit().agenda(), situation.now());
        });
  }
}
