package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Timeline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.simulation.Shop;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.replay.DecisionTimes;
import dev.daybreak.watch.replay.Replay;
import dev.daybreak.watch.scorecard.DecisionLog;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacktestTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");

  private static Backtest backtest(History history) {
    return new Backtest(history, Warehouse.FIRST_NIGHT.plusDays(1), share -> {});
  }

  /** The history as an export made at an instant would show it. */
  private static History cut(History history, long instant) {
    List<Attempt> known =
        history.attempts().stream()
            .filter(row -> row.start() <= instant)
            .map(
                row ->
                    row.end() <= instant
                        ? row
                        : row.with(AttemptState.RUNNING, row.start(), NONE, NONE))
            .toList();
    return new History(history.settings(), history.graph(), known);
  }

  private static List<DecisionLog.LogEntry> before(
      long instant, Backtest.BacktestResult result, Policy policy) {
    return result.logs().get(policy).entries().stream()
        .filter(
            entry ->
                (entry instanceof DecisionLog.LoggedEvent told
                        ? told.event().at()
                        : ((DecisionLog.Checkpoint) entry).forecast().at())
                    < instant)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void cuttingTheHistoryOffChangesNothingUpToTheCut(long seed) {
    History whole = Warehouse.history(96, 14, ZONE, seed);
    Backtest.BacktestResult all = backtest(whole).run();
    assertThat(all.scorecards().get(Policy.FORECAST).calls()).isNotEmpty();
    Random random = new Random(seed);
    for (int round = 0; round < 5; round++) {
      Attempt row = whole.attempts().get(200 + random.nextInt(whole.attempts().size() - 200));
      long instant = row.start() + random.nextInt(600);
      Backtest.BacktestResult part = backtest(cut(whole, instant)).run();
      for (Policy policy : Policy.values()) {
        assertThat(before(part.until(), part, policy))
            .isNotEmpty()
            .isEqualTo(before(part.until(), all, policy));
        assertThat(new Replay(cut(whole, instant)).at(instant, NONE).forecasts(policy, List.of()))
            .isEqualTo(new Replay(whole).at(instant, NONE).forecasts(policy, List.of()));
      }
    }
  }

  @Test
  void theOrderOfRowsAndTheirRepeatsChangeNothing() {
    History history = Warehouse.history(96, 10, ZONE, 4);
    List<Attempt> shuffled = new ArrayList<>(history.attempts());
    shuffled.addAll(history.attempts().subList(0, 500));
    Collections.shuffle(shuffled, new Random(4));
    assertThat(
            before(
                Long.MAX_VALUE,
                backtest(new History(history.settings(), history.graph(), shuffled)).run(),
                Policy.FORECAST))
        .isEqualTo(before(Long.MAX_VALUE, backtest(history).run(), Policy.FORECAST));
  }

  @Test
  void stretchesSideBySideGiveTheResultOfOnePass() {
    History history = Warehouse.history(96, 20, ZONE, 5);
    Backtest.BacktestResult one = backtest(history).run(1);
    Backtest.BacktestResult four = backtest(history).run(4);
    for (Policy policy : Policy.values()) {
      assertThat(before(Long.MAX_VALUE, four, policy))
          .isEqualTo(before(Long.MAX_VALUE, one, policy));
    }
  }

  @Test
  void skippingQuietInstantsLosesNoEvent() {
    History history = Warehouse.history(96, 10, ZONE, 6);
    Backtest.BacktestResult result = backtest(history).run();
    Replay replay = new Replay(history);
    DecisionTimes ticks =
        new DecisionTimes(history.settings().deadlines(), new Timeline(history.attempts()));
    List<Event> events = new ArrayList<>();
    PagingState pagingState = PagingState.EMPTY;
    for (long now = ticks.after(new Timeline(history.attempts()).firstTime() - 6 * HOUR);
        now < result.until();
        now = ticks.after(now)) {
      Decision decision =
          Decider.decide(replay.at(now, result.from()), Policy.FORECAST, pagingState);
      pagingState = decision.pagingState();
      events.addAll(decision.events());
    }
    assertThat(result.logs().get(Policy.FORECAST).events())
        .filteredOn(event -> event.at() < result.until())
        .isNotEmpty()
        .isEqualTo(events);
  }

  @Test
  void decisionsAreAtMostThreeMinutesApartAndForecastsAtWholeHoursBeforeDue() {
    History history = Shop.history();
    DecisionTimes ticks =
        new DecisionTimes(history.settings().deadlines(), new Timeline(history.attempts()));
    long first = new Timeline(history.attempts()).firstTime();
    for (long now = first; now < first + 3 * DAY; now = ticks.after(now)) {
      assertThat(ticks.after(now) - now).isBetween(1L, 3 * MINUTE);
    }
    assertThat(
            new Backtest(history, null, share -> {})
                .run().logs().get(Policy.FORECAST).forecasts().stream()
                    .map(one -> one.occurrence().due() - one.at())
                    .distinct())
        .containsExactlyInAnyOrder(HOUR, 2 * HOUR, 3 * HOUR, 4 * HOUR, 5 * HOUR, 6 * HOUR);
  }
}
