package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.Paper;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Orders;
import dev.daybreak.watch.scan.Scanner;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends the messages that come by the clock, each once. */
public record Rounds(Scanner scanner, NightStore store) {
  private static final String KIND = "round";

  /** One that the server was down for is still sent this much later. */
  private static final long LATEST = 5 * HOUR;

  public void make() {
    Orders orders = scanner.orders();
    Scanner.Health health = scanner.health();

    if (health.at() == NONE || health.outages().stream().anyMatch(Conditions.Outage::catchingUp)) {

      return;
    }
    LocalDateTime local =
        LocalDateTime.ofInstant(Instant.ofEpochSecond(scanner.now()), orders.settings().zone());
    LocalDate today = local.toLocalDate();
    // Each is told once as it arises; but a server that has only just been set up would list all
    // that its user is about to load.
    boolean settled = scanner.now() - scanner.watchingSince() >= HOUR;
    List<Text> news =
        health.warnings().stream()
            .filter(warning -> settled && store.paper(KIND, warning.en()) == null)
            .toList();
    if (!news.isEmpty()) {
      scanner.dispatch(
          dispatch -> {
            news.forEach(
                warning ->
                    dispatch.batch.papers.add(Paper.of(KIND, warning.en(), dispatch.now(), false)));
            dispatch.post(
                Event.plain(
                    Event.Type.NOTICE,
                    dispatch.now(),
                    "daybreak-" + dispatch.now(),
                    Text.lines(news)));
          });
    }
    tell(
        "evening",
        orders.routine().evening(),
        local,
        () ->
            scanner.look(
                (situation, ledger) ->
                    Evening.notice(situation, health, orders.audience().roster())));
    tell(
        "roll-call",
        orders.routine().rollCall(),
        local,
        () -> scanner.look((situation, ledger) -> RollCall.of(situation, orders.routine())));
    if (today.getDayOfWeek() == DayOfWeek.MONDAY) {
      tell(
          "week",
          orders.routine().rollCall(),
          local,
          () ->
              new Blame(Attribution.of(scanner, store, today.minusDays(7), today.minusDays(1)))
                  .text());
    }
  }

  private void tell(
      String name, @Nullable LocalTime time, LocalDateTime local, Supplier<Text> words) {
    String id = name + "-" + local.toLocalDate();
    if (time == null
        || local.toLocalTime().isBefore(time)
        || Duration.between(time, local.toLocalTime()).toSeconds()
            >= Math.min(LATEST, scanner.now() - scanner.watchingSince())
        || store.paper(KIND, id) != null) {
      return;
    }
    Text text = words.get();
    scanner.dispatch(
        dispatch -> {
          dispatch.batch.papers.add(Paper.of(KIND, id, dispatch.now(), false));
          if (!text.isEmpty()) {
            dispatch.post(Event.plain(Event.Type.NOTICE, dispatch.now(), id, text));
          }
        });
  }
}
