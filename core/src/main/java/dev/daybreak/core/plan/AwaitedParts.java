package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Landings;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.TaskProfile;
import dev.daybreak.core.settings.Timing;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a mapped task from showing as done while it has far fewer parts than usual, since more may
 * still come.
 */
final class AwaitedParts {
  /** Missing parts are awaited at least this long, and longer if the due time allows. */
  private static final long LEAST_WAIT = 2 * MINUTE;

  private AwaitedParts() {}

  /** Until when more parts may come; NONE if the run has shown enough. */
  static long until(
      Model model,
      Occurrence occurrence,
      Occurrence.Target target,
      Landings.@Nullable CountedSuccess counted) {
    if (counted == null
        || counted.success().ended() == NONE
        || occurrence.deadline().timing() instanceof Timing.Fresh) {
      return NONE;
    }
    TaskProfile profile = model.profile(target.task(), counted.run().cycle());
    if (!SuspectRun.hasFewParts(
        profile,
        requireNonNull(model.occurrences().evidence().run(target.task(), counted.run())))) {
      return NONE;
    }
    long ended = counted.success().ended();
    long patience =
        Math.max(HOUR, profile.usual() == null ? 0 : requireNonNull(profile.usual()).duration());
    return Math.max(ended + LEAST_WAIT, Math.min(ended + patience, occurrence.due() - MINUTE));
  }
}
