package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.people.Route;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open night with its verdict. */
record JudgedOccurrence(Outlook outlook, PlannedOccurrence goal, Verdict verdict) {
  static final String REJECTED = " rejected";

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

  /**
   * Works out now what a page would say, so that a failure shows before any incident has changed.
   */
  JudgedOccurrence tried() {
    if (verdict.level().compareTo(Verdict.Level.THREATENED) >= 0 && verdict.outage() == null) {
      outlook.estimate(goal);
    }
    return this;
  }

  /** Its culprit's owner, or empty. */
  String owner() {
    Cause cause = verdict.cause();
    return cause == null ? "" : outlook.plan().model().graph().task(cause.node().task()).owner();
  }

  String recipients(String owner) {
    return Route.recipients(outlook.plan().model().settings().routes(), key().deadline(), owner);
  }

  /** The id of the hold that it pages for, with a suffix if that was rejected; else empty. */
  String hold() {
    Finding finding = finding();
    return finding == null || finding.hold().isEmpty()
        ? ""
        : finding.hold() + (finding.kind() == Finding.Kind.HELD ? "" : REJECTED);
  }

  /** The id of the hold whose approvers it pages, or empty. */
  String openHold() {
    return hold().endsWith(REJECTED) ? "" : hold();
  }

  /** The runs under it that cannot go on without a person. */
  List<Finding> blockers() {
    return outlook.findings(goal).stream()
        .filter(finding -> finding.need() == Finding.Need.A_PERSON)
        .toList();
  }

  /** The early end of its band, which does not leap about as the tail of a repair does. */
  long earliest() {
    Estimate estimate = verdict.outage() == null ? outlook.estimate(goal) : null;
    return estimate == null ? NONE : estimate.p10();
  }
}
