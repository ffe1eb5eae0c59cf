package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.time.Times;
import java.util.List;

/**
 * An occurrence in a plan.
 *
 * @param index its index among the plan's occurrences
 * @param targets its promised runs; empty if it landed and the plan is not from {@link
 *     Plan#explaining}
 * @param landed when it landed, or {@link Times#NONE}
 */
public record PlannedOccurrence(
    int index, Occurrence occurrence, List<PlanNode> targets, long landed) {
  public boolean open() {
    return landed == NONE;
  }
}
