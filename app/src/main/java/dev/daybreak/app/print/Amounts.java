package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.history.History;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import java.util.Locale;

/** Counts, shares and differences as the command line prints them. */
public final class Amounts {
  private Amounts() {}

  public static Text size(History history) {
    return size(history.graph(), history.attempts().size());
  }

  static Text size(Graph graph, int attempts) {
    return CliPhrase.THREE_COUNTS.text(
        count(graph.size(), CliPhrase.ONE_TASK, CliPhrase.TASKS),
        count(graph.edgeCount(), CliPhrase.ONE_EDGE, CliPhrase.EDGES),
        count(attempts, CliPhrase.ONE_ATTEMPT, CliPhrase.ATTEMPTS));
  }

  public static Text count(long count, Phrase one, Phrase several) {
    return count == 1 ? one.text() : several.text(String.format(Locale.ROOT, "%,d", count));
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : Math.round(share * 100) + "%";
  }

  static Text signed(long seconds) {
    return Math.abs(seconds) < MINUTE / 2
        ? Text.plain("0")
        : Text.plain(seconds > 0 ? "+" : "")
            .plus(TimeText.length(Math.round(seconds / 60.0) * MINUTE));
  }
}
