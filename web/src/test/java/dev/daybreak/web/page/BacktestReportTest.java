package dev.daybreak.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.history.History;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.simulation.Shop;
import dev.daybreak.watch.backtest.Backtest;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BacktestReportTest {
  static List<Language> languages() {
    return Language.all();
  }

  @ParameterizedTest
  @MethodSource("languages")
  void aDeadlinesNameStaysTextAndNothingIsLoadedFromOutside(Language language) {
    History shop = Shop.history();
    Deadline first = shop.settings().deadlines().get(0);
    Deadline alwaysLate =
        Deadline.of(
            "<script>go()</script>",
            first.tasks().get(0),
            LocalTime.of(2, 0),
            first.clock().zone());
    Settings settings = Settings.of(first.clock().zone(), List.of(alwaysLate));
    Backtest.BacktestResult result =
        new Backtest(new History(settings, shop.graph(), shop.attempts()), null, share -> {}).run();
    assertThat(BacktestReport.html(result, Policy.FORECAST, settings.clock(), language))
        .contains("&lt;script&gt;go()", PagePhrase.BACKTEST_HEADING.in(language))
        .doesNotContain("<script", " src=", "{0}");
  }
}
