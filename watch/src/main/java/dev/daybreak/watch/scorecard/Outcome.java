package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.ScorecardPhrase;
import dev.daybreak.messages.Text;

/**
 * How an occurrence went.
 *
 * @param landed {@link Times#NONE} if it had not landed when the history ends
 */
public record Outcome(Occurrence occurrence, long landed, boolean late) {
  /** Says how late it was. Call this only for a late occurrence. */
  public Text lateness() {
    return landed == NONE
        ? ScorecardPhrase.NEVER_LANDED.text()
        : ScorecardPhrase.LATE_BY.text(TimeText.length(landed - occurrence.due()));
  }

  public static Outcome of(OccurrenceFinder occurrenceFinder, Occurrence occurrence, long until) {
    return of(occurrence, Plan.landing(occurrenceFinder, occurrence, until), until);
  }

  static Outcome of(Occurrence occurrence, long landed, long until) {
    return new Outcome(
        occurrence, landed, landed == NONE ? until >= occurrence.due() : landed > occurrence.due());
  }

  /** Whether the history ends before it landed or was due. */
  public boolean undecided() {
    return landed == NONE && !late;
  }
}
