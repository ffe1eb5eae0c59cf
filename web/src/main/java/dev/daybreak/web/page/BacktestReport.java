package dev.daybreak.web.page;

import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.backtest.Backtest;
import java.util.Map;

/** A backtest's result as one HTML file that needs no other. */
public final class BacktestReport {
  private BacktestReport() {}

  /** The {@code listed} policy is the one whose calls are listed. */
  public static String html(
      Backtest.BacktestResult result, Policy listed, WallClock clock, Language language) {
    return Templates.render(
        "backtest", Map.of("result", result, "listed", listed, "clock", clock, "lang", language));
  }
}
