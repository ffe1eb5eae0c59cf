package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Route;
import java.util.List;
import java.util.Set;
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

  /** Equal for two occurrences whose pages go to the same people. */
  String audience() {
    return recipients(owner()) + " " + planned.occurrence().deadline().team();
  }

  /**
   * What its calls are counted by: a hold, or else its source or task. Unless a run needs a person,
   * blame can move, so the occurrence counts too.
   */
  Set<String> causes() {
    RunKey culprit = culprit();
    Conditions.Outage outage = verdict.outage();
    Finding finding = finding();
    String cause =
        !hold().isEmpty()
            ? "hold " + hold()
            : outage != null
                ? "source " + outage.source()
                : culprit != null ? culprit.task() : "deadline " + key().deadline();
    return !hold().isEmpty() || (finding != null && finding.need() == Finding.Need.A_PERSON)
        ? Set.of(cause)
        : Set.of(cause, "occurrence " + key().deadline() + " " + key().due());
  }

  /** The owner who was called, until none of their runs needs a person and its culprit does. */
  String ownerNeededAfter(String called) {
    Finding finding = finding();
    Graph graph = forecaster.plan().model().graph();
    return finding == null
            || finding.need() != Finding.Need.A_PERSON
            || blockers().stream()
                .anyMatch(one -> graph.task(one.node().task()).owner().equals(called))
        ? called
        : owner();
  }

  /** Whether it is expected late, and at least {@code slip} seconds later than its page said. */
  boolean hasSlipped(long promised, long slip) {
    Estimate estimate =
        forecaster.plan().now() < key().due() && verdict.outage() == null
            ? forecaster.estimate(planned)
            : null;
    return forecaster.held(planned) == null
        && estimate != null
        && estimate.p10() != NONE
        && promised != NONE
        && estimate.p10() - promised >= slip
        && estimate.p50() > key().due();
  }

  String recipients(String owner) {
    return Route.recipients(
        forecaster.plan().model().settings().routes(), planned.occurrence().deadline(), owner);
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
