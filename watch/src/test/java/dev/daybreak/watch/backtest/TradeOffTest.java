package dev.daybreak.watch.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.history.History;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.messages.Text;
import dev.daybreak.simulation.PlantedWarehouse;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.scorecard.Scorecard;
import dev.daybreak.watch.scorecard.TradeOff;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TradeOffTest {
  private static Backtest.BacktestResult backtest(History history, double likely, double factor) {
    Settings usual = history.settings();
    PagingRules rules = usual.paging();
    List<Deadline> deadlines =
        usual.deadlines().stream()
            .map(
                one ->
                    new Deadline(
                        one.name(),
                        one.tasks(),
                        one.timing(),
                        one.zone(),
                        null,
                        null,
                        Threshold.of(Math.round(one.warning() * factor)),
                        false))
            .toList();
    Settings settings =
        new Settings(
            usual.zone(),
            deadlines,
            usual.learning(),
            usual.findings(),
            new PagingRules(
                rules.policy(),
                rules.certain(),
                likely,
                rules.lead(),
                rules.slip(),
                rules.resolveAfter(),
                rules.together(),
                rules.classicMargin()),
            List.of(),
            List.of(),
            Map.of());
    return new Backtest(
            new History(settings, history.graph(), history.attempts()), null, share -> {})
        .run();
  }

  @Test
  void eachLineIsWhatABacktestWithThatSettingGives() {
    History history = Warehouse.history(60, 30, ZoneOffset.UTC, 5);
    TradeOff trade = backtest(history, 0.4, 1).tradeOff();
    assertThat(trade.isEmpty()).isFalse();
    for (TradeOff.Choice choice :
        List.of(
            trade.choices().get(0),
            trade.current(),
            trade.choices().get(9),
            trade.choices().get(10))) {
      Backtest.BacktestResult real = backtest(history, choice.likely(), choice.warningFactor());
      Scorecard card = real.scorecards().get(Policy.FORECAST);
      assertThat(choice.earlier().needless() + choice.later().needless())
          .as("%s", choice)
          .isEqualTo(card.needless());
      if (choice.warningFactor() == 1) {
        assertThat(choice.earlier().warned() + choice.later().warned())
            .isEqualTo(card.warnedInTime());
      }
    }
  }

  @Test
  void aSettingThatWarnsOfNothingIsReplacedByLinesToPaste() {
    TradeOff trade =
        backtest(
                new PlantedWarehouse(1, PlantedWarehouse.PlantedCause.TIGHT_DUE).history(false),
                0.89,
                1)
            .tradeOff();
    assertThat(trade.recommended().earlier().warned())
        .isGreaterThan(trade.current().earlier().warned());
    assertThat(trade.lines())
        .extracting(Text::english)
        .startsWith("paging:", "  likely: " + trade.recommended().likely());
  }
}
