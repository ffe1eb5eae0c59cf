package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.TaskProfile;
import dev.daybreak.core.model.UsualTimes;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.FindingPhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that finished in a way that suggests it did not do its work.
 *
 * @param text what is odd, as a sentence whose subject is the task
 * @param cutShort whether it started and was then skipped, as when its scheduler gives up on it
 */
public record SuspectRun(String task, Cycle cycle, Text text, boolean cutShort) {
  private static final long SHORTEST_TELLING = 2 * MINUTE;

  /** A success is suspicious if it took less than this share of the task's quickest usual ones. */
  private static final double SUSPICIOUS_SHARE = 0.1;

  private static final double FEWER_PARTS = 0.8;

  /** Returns one entry if the run finished suspiciously, and otherwise an empty list. */
  static List<SuspectRun> in(Model model, int task, @Nullable Run run) {
    Attempt last = run == null ? null : run.current();
    if (run == null || last == null || !last.state().finished()) {
      return List.of();
    }
    Text text = describe(model.profile(task, run.cycle().second()), run, model.sensor(task));
    return text.isEmpty()
        ? List.of()
        : List.of(new SuspectRun(model.graph().name(task), run.cycle(), text, last.cutShort()));
  }

  private static Text describe(TaskProfile profile, Run run, boolean sensor) {
    Attempt success = run.success();
    UsualTimes usual = profile.usual();
    if (success == null) {
      return profile.seldomSkipped() ? FindingPhrase.SKIPPED_RARE.text() : Text.EMPTY;
    }
    if (hasFewParts(profile, run)) {
      return FindingPhrase.TOO_FEW_PARTS.text(run.partCount(), profile.p10Parts());
    }
    long took = success.end() - success.start();
    boolean instant =
        usual != null
            && !sensor
            && success.timed()
            && success.trigger() == Trigger.SCHEDULED
            && profile.p10Duration() >= SHORTEST_TELLING
            && took < SUSPICIOUS_SHARE * profile.p10Duration();
    return instant
        ? FindingPhrase.TOO_FAST.text(
            TimeText.length(took), TimeText.length(requireNonNull(usual).duration()))
        : Text.EMPTY;
  }

  /** Whether a mapped task has shown far fewer parts than it usually has. */
  public static boolean hasFewParts(TaskProfile profile, Run run) {
    return profile.p10Parts() > 1 && run.partCount() < FEWER_PARTS * profile.p10Parts();
  }
}
