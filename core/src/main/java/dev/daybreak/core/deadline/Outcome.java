package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.ScorecardPhrase;
import dev.daybreak.messages.Text;
import org.jspecify.annotations.Nullable;

/**
 * How an occurrence went. Everything that shows or counts outcomes gets them from {@link #of}.
 *
 * @param landed when it landed or was marked as delivered, whichever came first; else {@link
 *     Times#NONE}
 * @param waiver what a person said of it, or null
 */
public record Outcome(
    Occurrence occurrence, OutcomeKind kind, long landed, @Nullable Waiver waiver) {
  /** The names are those of the API. */
  public enum OutcomeKind {
    OPEN,
    ON_TIME,
    LATE,
    MISSED,
    SKIPPED
  }

  public static Outcome of(Occurrence occurrence, long landing, @Nullable Waiver waiver, long now) {
    if (waiver != null && waiver.kind() == Waiver.WaiverKind.SKIPPED) {
      return new Outcome(occurrence, OutcomeKind.SKIPPED, landing, waiver);
    }
    long landed = Times.earlier(landing, waiver == null ? NONE : waiver.at());
    OutcomeKind unlanded = now < occurrence.due() ? OutcomeKind.OPEN : OutcomeKind.MISSED;
    return new Outcome(
        occurrence,
        landed == NONE
            ? unlanded
            : landed <= occurrence.due() ? OutcomeKind.ON_TIME : OutcomeKind.LATE,
        landed,
        waiver);
  }

  /** Whether it landed after its due, or is past due and has not landed. */
  public boolean late() {
    return kind == OutcomeKind.LATE || kind == OutcomeKind.MISSED;
  }

  /** Whether it counts in a share of occurrences that were on time. */
  public boolean counts() {
    return kind == OutcomeKind.ON_TIME || late();
  }

  /** Says how late it was. Call this only for a late occurrence. */
  public Text lateness() {
    return landed == NONE
        ? ScorecardPhrase.NEVER_LANDED.text()
        : ScorecardPhrase.LATE_BY.text(TimeText.length(landed - occurrence.due()));
  }
}
