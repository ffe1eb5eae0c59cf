package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.report.RecentLandings;
import dev.daybreak.watch.scorecard.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of a row of marks that shows how a deadline's recent occurrences went. */
public record OccurrenceMark(String url, String style, String sign, Text words) {

  /** A daily report can have thousands of runs, so fewer of its occurrences are read. */
  static List<OccurrenceMark> recent(LiveView view, Deadline deadline) {
    Situation situation = view.situation();
    return of(
        situation.guarded(
            deadline,
            () ->
                RecentLandings.of(
                        situation, deadline, view.heldSince(), deadline.onceADay() ? 7 : 12)
                    .occurrences(),
            List::of),
        situation.conditions().waivers());
  }

  static List<OccurrenceMark> of(List<Outcome> outcomes, Waivers waivers) {
    return outcomes.stream().map(outcome -> of(outcome, waivers.of(outcome.occurrence()))).toList();
  }

  private static OccurrenceMark of(Outcome outcome, @Nullable Waiver waiver) {
    Occurrence occurrence = outcome.occurrence();
    Text result =
        waiver != null
            ? waiver.words()
            : outcome.late() ? outcome.lateness() : PagePhrase.MARK_ON_TIME.text();
    return new OccurrenceMark(
        Urls.of(occurrence),
        waiver != null ? "idle" : outcome.late() ? "late" : "landed",
        waiver != null ? "–" : outcome.late() ? "✕" : "✓",
        PagePhrase.OCCURRENCE_MARK.text(
            TimeText.dated(occurrence.deadline().clock(), occurrence.due()), result));
  }
}
