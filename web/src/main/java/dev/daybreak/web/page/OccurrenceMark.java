package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.report.RecentLandings;
import java.util.List;

/** One of a row of marks that shows how a deadline's recent occurrences went. */
public record OccurrenceMark(String url, String style, String sign, Text words) {

  static List<OccurrenceMark> recent(WatchContext watch, LiveView view, Deadline deadline) {
    return of(
        RecentLandings.of(watch, view.situation(), deadline, deadline.onceADay() ? 7 : 12)
            .occurrences());
  }

  static List<OccurrenceMark> of(List<Outcome> outcomes) {
    return outcomes.stream()
        .filter(one -> one.kind() != Outcome.OutcomeKind.OPEN)
        .map(OccurrenceMark::of)
        .toList();
  }

  private static OccurrenceMark of(Outcome outcome) {
    Waiver waiver = outcome.waiver();
    Occurrence occurrence = outcome.occurrence();
    Text lateness = outcome.late() ? outcome.lateness() : PagePhrase.MARK_ON_TIME.text();
    Text result =
        waiver == null
            ? lateness
            : waiver
                .words()
                .plus(outcome.counts() ? CommonPhrase.IN_BRACKETS.text(lateness) : Text.EMPTY);
    return new OccurrenceMark(
        Urls.of(occurrence),
        !outcome.counts() ? "idle" : outcome.late() ? "late" : "landed",
        !outcome.counts() ? "–" : outcome.late() ? "✕" : "✓",
        PagePhrase.OCCURRENCE_MARK.text(
            TimeText.dated(occurrence.deadline().clock(), occurrence.due()), result));
  }
}
