package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Times;

/**
 * How a night went.
 *
 * @param landed {@link Times#NONE} if it had not landed when the history ends
 */
public record Outcome(Occurrence occurrence, long landed, boolean late) {
  /** Of one that is late. */
  public Text lateness() {
    return landed == NONE
        ? Text.of("never landed", "始终未产出")
        : Text.of("{0} late", "延迟 {0}", Text.length(landed - occurrence.due()));
  }

  public static Outcome of(Agenda agenda, Occurrence occurrence, long until) {
    return of(occurrence, Plan.landing(agenda, occurrence, until), until);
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
