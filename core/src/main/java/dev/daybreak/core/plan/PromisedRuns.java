package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.SuspectRun;
import dev.daybreak.core.model.TaskProfile;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.Timing;
import org.jspecify.annotations.Nullable;

/** Which of an occurrence's promised runs have succeeded, judged without building a plan. */
record PromisedRuns(OccurrenceFinder occurrenceFinder, Occurrence occurrence, long now) {
  /**
   * Missing parts of a mapped task are awaited at least this long, and longer if the due time
   * allows.
   */
  private static final long LEAST_WAIT_FOR_PARTS = 2 * MINUTE;

  /** A success that counts, and the run that had it. */
  record Success(Occurrence.Candidate run, Attempt success) {}

  /** When all its runs had delivered, or NONE if one has not or does not say when. */
  long landing() {
    long landed = NONE;
    for (Occurrence.Target target : occurrence.targets()) {
      Success delivery = of(target);
      if (delivery == null
          || delivery.success().ended() == NONE
          || partsAwaitedUntil(target, delivery) > now) {
        return NONE;
      }
      landed = Math.max(landed, delivery.success().ended());
    }
    return landed;
  }

  /** The earliest success among a target's candidates, or null. */
  @Nullable Success of(Occurrence.Target target) {
    Success first = null;
    for (Occurrence.Candidate candidate : target.candidates()) {
      Attempt success =
          occurrenceFinder
              .evidence()
              .success(occurrence.deadline(), occurrence.due(), target.task(), candidate);
      if (success != null && (first == null || success.ended() < first.success().ended())) {
        first = new Success(candidate, success);
      }
    }
    return first;
  }

  /** Until when more parts of a mapped task may still come; NONE if it has shown enough. */
  long partsAwaitedUntil(Occurrence.Target target, Success delivery) {
    TaskProfile profile = occurrenceFinder.model().profile(target.task(), delivery.run().cycle());
    if (profile.p10Parts() <= 1 || occurrence.deadline().timing() instanceof Timing.Fresh) {
      return NONE;
    }
    long ended = delivery.success().ended();
    if (ended == NONE
        || !SuspectRun.hasFewParts(
            profile,
            requireNonNull(occurrenceFinder.evidence().run(target.task(), delivery.run())))) {
      return NONE;
    }
    long patience =
        Math.max(HOUR, profile.usual() == null ? 0 : requireNonNull(profile.usual()).duration());
    return Math.max(
        ended + LEAST_WAIT_FOR_PARTS, Math.min(ended + patience, occurrence.due() - MINUTE));
  }

  /** Whether every target has a run that ended, so that a plan could show a landing. */
  boolean allEnded() {
    return !occurrence.targets().isEmpty()
        && occurrence.targets().stream()
            .allMatch(
                target ->
                    target.candidates().stream()
                        .map(candidate -> occurrenceFinder.evidence().run(target.task(), candidate))
                        .anyMatch(
                            run ->
                                run != null
                                    && run.current() != null
                                    && (run.success() != null
                                        || requireNonNull(run.current()).state().finished())));
  }
}
