package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** A deadline's recent occurrences that have landed or are late, oldest first. */
public record RecentLandings(List<Outcome> occurrences) {
  private static final int RECENT = 7;
  private static final int EARLIER = 21;
  private static final long LEAST_LOSS = 10 * MINUTE;

  /**
   * Returns at most {@code most} of those due in the last 90 days, or the newest few of a rare
   * deadline.
   */
  public static RecentLandings of(
      WatchContext watch, Situation situation, Deadline deadline, int most) {
    List<Outcome> newest = watch.outcomes().newest(situation, deadline, most);
    return new RecentLandings(
        IntStream.range(0, newest.size())
            .filter(
                i ->
                    i >= newest.size() - RECENT
                        || newest.get(i).occurrence().due() >= situation.now() - 90 * DAY)
            .mapToObj(newest::get)
            .toList());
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
