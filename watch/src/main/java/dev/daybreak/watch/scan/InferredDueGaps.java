package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.DeadlineTask;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.UsualTimes;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import dev.daybreak.watch.port.store.DeadlineStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers once how long after its firing each daily deadline is due, and keeps that value, so that a
 * series of late occurrences cannot move the due time by a day. It also notes when stated schedules
 * change.
 */
final class InferredDueGaps {
  private static final int FEWEST_RUNS = 3;

  private final DeadlineStore store;

  InferredDueGaps(DeadlineStore store) {
    this.store = store;
  }

  /**
   * The key under which a gap is stored. It changes with the due time and with the schedules of the
   * task and its upstream tasks, so the gap is then inferred again.
   */
  private static String key(Deadline deadline, String task, Graph graph) {
    return String.join(
        "\n",
        deadline.name(),
        task,
        deadline.timing().text() + " " + deadline.zone(),
        schedules(List.of(task), graph));
  }

  /**
   * A digest of the schedules stated for some tasks and their upstream tasks, or empty if there are
   * none.
   */
  private static String schedules(List<String> tasks, Graph graph) {
    List<String> stated =
        graph.ancestry(tasks).stream()
            .mapToObj(graph::task)
            .filter(one -> one.schedule() != null)
            .map(one -> requireNonNull(one.schedule()).text() + " " + one.zone())
            .distinct()
            .sorted()
            .toList();
    return stated.isEmpty() ? "" : Integer.toString(stated.hashCode());
  }

  /** For each deadline, when one stated schedule under it was last replaced by another. */
  Map<String, Long> schedulesChanged(Settings settings, Graph graph, long now) {
    Map<String, Long> changed = new HashMap<>();
    for (Deadline deadline : settings.deadlines()) {
      String digest = schedules(deadline.tasks(), graph);
      DeadlineStore.ScheduleDigest known =
          store.schedules(deadline.name()).orElse(new DeadlineStore.ScheduleDigest("", NONE));
      long since =
          known.digest().isEmpty() || known.digest().equals(digest) ? known.changedAt() : now;
      if (!known.digest().equals(digest)) {
        store.saveSchedules(deadline.name(), new DeadlineStore.ScheduleDigest(digest, since));
      }
      changed.put(deadline.name(), since);
    }
    return changed;
  }

  private static List<String> inferredTasks(Deadline deadline) {
    return deadline.onceADay() && deadline.daysAfter() == null ? deadline.tasks() : List.of();
  }

  Map<DeadlineTask, Long> settled(Settings settings, Graph graph) {
    Map<DeadlineTask, Long> settled = new HashMap<>();
    for (Deadline deadline : settings.deadlines()) {
      for (String task : inferredTasks(deadline)) {
        store
            .dueGap(key(deadline, task, graph))
            .ifPresent(seconds -> settled.put(new DeadlineTask(deadline.name(), task), seconds));
      }
    }
    return settled;
  }

  /**
   * Stores the gaps that there is enough history to infer, and returns a warning wherever history
   * disagrees with a stored gap.
   */
  List<Text> review(FittedModel fit) {
    List<Text> warnings = new ArrayList<>();
    Model model = fit.model();
    for (Deadline deadline : model.settings().deadlines()) {
      for (String task : deadline.tasks()) {
        OccurrenceFinder.Assignment latest = fit.occurrenceFinder().assignment(deadline, task);
        int id = model.graph().id(task);
        UsualTimes usual = latest == null ? null : model.profileAt(id, latest.firing()).usual();
        if (latest == null
            || usual == null
            || usual.runs() < FEWEST_RUNS
            || !model.schedules().of(id).regular()
            || model.schedules().of(id).frequent()) {
          continue;
        }
        if (latest.due() != latest.dueByClock()) {
          warnings.add(
              WarningPhrase.DUE_GAP_CHANGED.text(
                  deadline.name(),
                  task,
                  hours(latest.due() - latest.firing()),
                  hours(latest.dueByClock() - latest.firing())));
        } else if (inferredTasks(deadline).contains(task)
            && store.dueGap(key(deadline, task, model.graph())).isEmpty()) {
          store.saveDueGap(key(deadline, task, model.graph()), latest.due() - latest.firing());
        }
      }
    }
    return warnings;
  }

  /** Whole hours, so that the same warning keeps the same words and is sent once. */
  private static Text hours(long seconds) {
    return WarningPhrase.HOURS.text(Math.round(seconds / (double) HOUR));
  }
}
