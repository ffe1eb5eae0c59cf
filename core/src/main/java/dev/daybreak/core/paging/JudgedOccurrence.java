package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import org.jspecify.annotations.Nullable;

/** An open night with its verdict. */
record JudgedOccurrence(Outlook outlook, PlannedOccurrence goal, Verdict verdict) {
  Occurrence.Key key() {
    return goal.occurrence().key();
  }

  @Nullable RunKey culprit() {
    Cause cause = verdict.cause();
    return cause == null ? null : outlook.plan().key(cause.node());
  }

  @Nullable Finding finding() {
    Cause cause = verdict.cause();
    return cause == null ? null : cause.finding();
  }

  /** The early end of its band, which does not leap about as the tail of a repair does. */
  long earliest() {
    Estimate estimate = verdict.outage() == null ? outlook.estimate(goal) : null;
    return estimate == null ? NONE : estimate.p10();
  }
}
