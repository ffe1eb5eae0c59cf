package dev.daybreak.core.finding;

import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.messages.Text;

/**
 * Something odd about one run.
 *
 * @param since when it began
 * @param text what is wrong, as a sentence whose subject is the task
 * @param hold the id of the hold that stops it, open or rejected; or empty
 */
public record Finding(PlanNode node, Kind kind, Need need, long since, Text text, String hold) {
  Finding(PlanNode node, Kind kind, Need need, long since, Text text) {
    this(node, kind, need, since, text, "");
  }

  /** The kinds of trouble, and HELD, which also stops a run but is not a fault. */
  public enum Kind {
    FAILED,
    STUCK,
    DELAYED,
    NOT_STARTING,
    NO_SLOT,
    HELD
  }

  /** What the run needs in order to finish. */
  public enum Need {
    TIME,
    /** The run has gone on or waited for so long that someone should check it. */
    A_LOOK,
    A_PERSON,
    AN_APPROVAL
  }
}
