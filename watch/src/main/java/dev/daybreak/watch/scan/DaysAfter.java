package dev.daybreak.watch.scan;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.plan.Agenda;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.usual.Usual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers each deadline's days after once and holds to it, so that a run of late nights cannot move
 * due by a day.
 */
final class DaysAfter {
  private static final int FEWEST_RUNS = 3;

  private final NightStore store;

  DaysAfter(NightStore store) {
    this.store = store;
  }

  /** A deadline whose due time changes is inferred anew. */
  private static String key(Deadline deadline, String task) {
    return "days_after\n"
        + deadline.name()
        + "\n"
        + task
        + "\n"
        + deadline.due()
        + " "
        + deadline.zone();
  }

  Map<Agenda.Promise, Integer> settled(Settings settings) {
    Map<Agenda.Promise, Integer> settled = new HashMap<>();
    for (Deadline deadline : settings.deadlines()) {
      for (String task : deadline.tasks()) {
        String days = store.note(key(deadline, task));
        if (days != null) {
          settled.put(new Agenda.Promise(deadline.name(), task), Integer.parseInt(days));
        }
      }
    }
    return settled;
  }

  /**
   * Stores what history now settles, and returns a warning for each that it has come to disagree
   * with.
   */
  List<Text> review(FittedModel fit) {
    List<Text> warnings = new ArrayList<>();
    for (Deadline deadline : fit.model().settings().deadlines()) {
      for (String task : deadline.daysAfter() == null ? deadline.tasks() : List.<String>of()) {
        int id = fit.model().graph().id(task);
        Usual usual = id < 0 ? null : fit.model().profile(id, fit.model().fittedAt()).usual();
        if (usual == null || usual.runs() < FEWEST_RUNS) {
          continue;
        }
        String inferred = Integer.toString(fit.agenda().inferredDaysAfter(deadline, task));
        String stored = store.note(key(deadline, task));
        if (stored == null) {
          store.note(key(deadline, task), inferred);
        } else if (!stored.equals(inferred)) {
          warnings.add(
              Text.of(
                  "{0} is held to days_after {1}, but the history of {2} now suggests {3}. State days_after to settle it.",
                  "{0} 的 days_after 固定为 {1}，但 {2} 的历史现在显示应为 {3}。请在配置中写明 days_after。",
                  deadline.name(),
                  stored,
                  task,
                  inferred));
        }
      }
    }
    return warnings;
  }
}
