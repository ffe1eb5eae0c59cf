package dev.daybreak.core.plan;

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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that finished in a way that suggests it did not do its work.
 *
 * @param text what is odd, as a sentence whose subject is the task
 */
public record SuspectRun(String task, Cycle cycle, Text text) {
  private static final int MOST_NAMED = 5;
  private static final long SHORTEST_TELLING = 2 * MINUTE;

  /** A success is suspicious if it took less than this share of the task's quickest usual ones. */
  private static final double SUSPICIOUS_SHARE = 0.1;

  private static final double FEWER_PARTS = 0.8;

  /** The first few suspicious runs among a run and those of its cycle that it waits for. */
  public static List<SuspectRun> behind(Model model, int task, long cycle) {
    List<SuspectRun> found = new ArrayList<>();
    BitSet seen = new BitSet();
    Deque<long[]> open = new ArrayDeque<>(List.of(new long[] {task, cycle}));
    while (!open.isEmpty() && found.size() < MOST_NAMED) {
      int next = (int) open.element()[0];
      long own = open.remove()[1];
      found.addAll(in(model, next, model.schedules().runs(next).find(own)));
      for (int edge = model.graph().firstEdge(next); edge < model.graph().endEdge(next); edge++) {
        int upstream = model.graph().upstream(edge);
        if (model.graph().edge(edge).plain() && !seen.get(upstream)) {
          seen.set(upstream);
          model
              .schedules()
              .inputs(next, own, edge, input -> open.add(new long[] {upstream, input}));
        }
      }
    }
    return found;
  }

  /** Returns one entry if the run finished suspiciously, and otherwise an empty list. */
  private static List<SuspectRun> in(Model model, int task, @Nullable Run run) {
    Attempt last = run == null ? null : run.current();
    if (run == null || last == null || !last.state().finished()) {
      return List.of();
    }
    Text text = describe(model.profile(task, run.cycle().second()), run, model.sensor(task));
    return text.isEmpty()
        ? List.of()
        : List.of(new SuspectRun(model.graph().name(task), run.cycle(), text));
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
  static boolean hasFewParts(TaskProfile profile, Run run) {
    return profile.p10Parts() > 1 && run.partCount() < FEWER_PARTS * profile.p10Parts();
  }
}
