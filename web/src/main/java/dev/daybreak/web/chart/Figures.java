package dev.daybreak.web.chart;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.Text;

/** Lengths of time and shares, rounded as pages show them. */
public final class Figures {
  private Figures() {}

  public static Text minutes(long seconds) {
    return TimeText.length(
        Math.abs(seconds) < MINUTE
            ? Math.abs(seconds)
            : Math.round(Math.abs(seconds) / 60.0) * MINUTE);
  }

  public static Text signed(long seconds) {
    return Math.abs(seconds) < MINUTE
        ? Text.plain("0")
        : Text.plain(seconds > 0 ? "+" : "−").plus(minutes(seconds));
  }

  public static String percent(double share) {
    return Double.isNaN(share) ? "–" : Math.round(share * 100) + "%";
  }
}
