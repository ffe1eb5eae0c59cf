package dev.daybreak.web.page;

import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.backtest.Outcome;
import dev.daybreak.watch.report.Landings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A deadline's recent occurrences as a row of marks, oldest first. Each leads to its page. */
record OccurrenceStrip(List<Outcome> outcomes, Waivers waivers) {
  private static final int MOST = 12;

  static OccurrenceStrip of(Visit visit, Situation situation, Deadline deadline) {
    // A nightly report can have thousands of runs, so fewer of its occurrences are read.
    return new OccurrenceStrip(
        situation.guarded(
            deadline,
            () ->
                Landings.of(
                        situation,
                        deadline,
                        visit.backend().scanner().heldSince(),
                        deadline.onceADay() ? 7 : MOST)
                    .nights(),
            List::of),
        situation.conditions().waivers());
  }

  @Nullable Tag view() {
    return outcomes.isEmpty()
        ? null
        : tag("div.strip", outcomes.stream().map(this::mark))
            .with("role", "group", "aria-label", Text.of("Recent occurrences", "最近几次"));
  }

  private Tag mark(Outcome outcome) {
    Occurrence occurrence = outcome.occurrence();
    Waiver waiver = waivers.of(occurrence);
    Text words =
        Text.of(
            "Due {0}: {1}",
            "{0} 到期：{1}",
            occurrence.deadline().clock().dated(occurrence.due()),
            waiver != null
                ? waiver.words()
                : outcome.late() ? outcome.lateness() : Text.of("on time", "准时"));
    return Parts.occurrence(
            occurrence,
            waiver != null
                ? tag("span.idle", "–")
                : tag(outcome.late() ? "span.late" : "span.landed", outcome.late() ? "✕" : "✓"))
        .with("title", words, "aria-label", words);
  }
}
