package dev.daybreak.watch.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.Times;
import dev.daybreak.simulation.Warehouse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Floors for the forecasts and calls on the project's own simulated warehouse. The truth is read
 * from the rows here, and not by the scorer.
 */
class AccuracyTest {
  private static final Map<Occurrence.Key, Long> LANDINGS = new HashMap<>();
  private static Backtest.BacktestResult result;

  @BeforeAll
  static void replay() {
    History history = Warehouse.history(120, 50, ZoneOffset.UTC, 7);
    result = new Backtest(history, Warehouse.FIRST_NIGHT.plusDays(20), share -> {}).run();
    for (Forecast forecast : result.logs().get(Policy.FORECAST).forecasts()) {
      Occurrence occurrence = forecast.occurrence();
      Cycle cycle = Cycle.of(LocalDate.ofEpochDay(occurrence.due() / Times.DAY));
      LANDINGS.computeIfAbsent(
          occurrence.key(),
          key ->
              history.attempts().stream()
                  .filter(
                      row ->
                          row.state() == AttemptState.SUCCESS
                              && row.cycle().equals(cycle)
                              && occurrence.deadline().tasks().contains(row.task()))
                  .mapToLong(Attempt::end)
                  .min()
                  .orElseThrow());
    }
  }

  private static double mean(Policy policy, ToDoubleBiFunction<Estimate, Long> figure) {
    return result.logs().get(policy).forecasts().stream()
        .filter(one -> one.estimate() != null && LANDINGS.containsKey(one.occurrence().key()))
        .mapToDouble(
            one -> figure.applyAsDouble(one.estimate(), LANDINGS.get(one.occurrence().key())))
        .average()
        .orElseThrow();
  }

  @Test
  void theForecastIsCloserThanTheClassicEstimate() {
    ToDoubleBiFunction<Estimate, Long> error =
        (estimate, landed) -> Math.abs(estimate.p50() - landed) / 60.0;

    assertThat(mean(Policy.FORECAST, error)).isLessThan(0.95 * mean(Policy.CLASSIC, error));
  }

  @Test
  void theRangeHoldsAboutFourLandingsInFive() {
    assertThat(
            mean(
                Policy.FORECAST,
                (estimate, landed) -> estimate.p10() <= landed && landed <= estimate.p90() ? 1 : 0))
        .isBetween(0.72, 0.88);
  }

  @Test
  void everyLateReportHasACallByItsDueTime() {
    List<Occurrence.Key> called =
        result.logs().get(Policy.FORECAST).events().stream()
            .filter(event -> event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED)
            .flatMap(event -> event.occurrences().stream().filter(key -> event.at() <= key.due()))
            .toList();
    assertThat(LANDINGS.keySet().stream().filter(key -> LANDINGS.get(key) > key.due()))
        .hasSizeGreaterThan(10)
        .isSubsetOf(called);
  }
}
