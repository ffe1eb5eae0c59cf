package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open occurrence with its verdict. */
record JudgedOccurrence(Forecaster forecaster, PlannedOccurrence planned, PagingVerdict verdict) {
  static final String REJECTED = " rejected";

  Occurrence.Key key() {
    return planned.occurrence().key();
  }

  @Nullable RunKey culprit() {
    Cause cause = verdict.cause();
    return cause == null ? null : forecaster.plan().key(cause.node());
  }

  @Nullable Finding finding() {
    Cause cause = verdict.cause();
    return cause == null ? null : cause.finding();
  }

  /**
   * Computes the forecast early, so that any exception is thrown before an incident has been
   * changed.
   */
  JudgedOccurrence tried() {
    if (verdict.level().compareTo(PagingVerdict.Urgency.THREATENED) >= 0
        && verdict.outage() == null) {
      forecaster.estimate(planned);
    }
    return this;
  }

  /** Its culprit's owner, or empty. */
  String owner() {
    Cause cause = verdict.cause();
    return cause == null ? "" : forecaster.plan().model().graph().task(cause.node().task()).owner();
  }

  String recipients(String owner) {
    return Route.recipients(forecaster.plan().model().settings().routes(), key().deadline(), owner);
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

  /** The findings on runs that it waits for and that cannot go on without a person. */
  List<Finding> blockers() {
    return forecaster.findings(planned).stream()
        .filter(finding -> finding.need() == Finding.Need.A_PERSON)
        .toList();
  }

  /**
   * The p10 of its forecast, or NONE. It is steadier than p90, which jumps with possible long
   * repairs.
   */
  long earliest() {
    Estimate estimate = verdict.outage() == null ? forecaster.estimate(planned) : null;
    return estimate == null ? NONE : estimate.p10();
  }
}
