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

  /** The four findings; and a hold, which stops a run as they do but is no fault. */
  public enum Kind {
    FAILED,
    STUCK,
    DELAYED,
    NOT_STARTING,
    HELD
  }

  /** How far the run can be trusted to finish by itself. */
  public enum Need {
    TIME,
    /** It is past everything that its task has ever recovered from. */
    A_LOOK,
    A_PERSON,
    AN_APPROVAL
  }
}
