package dev.daybreak.core.deadline;

import java.util.List;

/** The occurrences of a deadline for one of its tasks. Each contains only that task's runs. */
interface TaskOccurrences {
  /** Those due from one instant to another, both included, in order. */
  List<Occurrence> between(long from, long to);

  /**
   * The due time of the first occurrence after an instant that can be foreseen, or {@link
   * Times#NONE}.
   */
  long nextDue(long time);
}
