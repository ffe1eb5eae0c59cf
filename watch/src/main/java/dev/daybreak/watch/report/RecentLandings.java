package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.scorecard.Outcome;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** A deadline's recent occurrences that have landed or are late, oldest first. */
public record RecentLandings(List<Outcome> occurrences) {
  private static final int RECENT = 7;
  private static final int EARLIER = 21;
  private static final long LEAST_LOSS = 10 * MINUTE;

  /** Returns at most {@code most} of the occurrences due in the last 90 days. */
  public static RecentLandings of(
      Situation situation, Deadline deadline, long heldSince, int most) {
    OccurrenceFinder occurrenceFinder = situation.fit().occurrenceFinder();
    long now = situation.now();
    Deque<Outcome> newest = new ArrayDeque<>();
    // Look ahead of now too, because an occurrence that lands early is listed before it is due.
    for (Occurrence occurrence :
        occurrenceFinder.newestFirst(
            deadline,
            Math.max(now - 90 * DAY, heldSince + 2 * DAY),
            now + Math.min(occurrenceFinder.span(deadline), deadline.window()) + 1)) {
      Outcome outcome = Outcome.of(occurrenceFinder, occurrence, now);
      if (!outcome.undecided()) {
        newest.addFirst(outcome);
      }
      if (newest.size() == most) {
        break;
      }
    }
    return new RecentLandings(List.copyOf(newest));
  }

  /**
   * Warns that landings are getting later. The recent median must have lost ten minutes and a fifth
   * of the slack, and be later than most earlier occurrences.
   */
  public Optional<Text> warning() {
    double[] slack =
        occurrences.stream()
            .filter(one -> one.landed() != NONE)
            .mapToDouble(one -> (double) (one.occurrence().due() - one.landed()))
            .toArray();
    if (slack.length < 2 * RECENT) {
      return Optional.empty();
    }
    double[] earlier =
        Arrays.copyOfRange(
            slack, Math.max(0, slack.length - RECENT - EARLIER), slack.length - RECENT);
    double before = Quantiles.median(earlier);
    double now = Quantiles.median(Arrays.copyOfRange(slack, slack.length - RECENT, slack.length));
    LongFunction<Text> length =
        seconds ->
            Text.plain(seconds < 0 ? "−" : "")
                .plus(TimeText.length(Math.abs(seconds) / MINUTE * MINUTE));
    return before - now < Math.max(LEAST_LOSS, before / 5) || now >= Quantiles.of(earlier, 0.25)
        ? Optional.empty()
        : Optional.of(
            ReportPhrase.SLACK_SHRINKING.text(
                length.apply((long) now), length.apply((long) before)));
  }
}
