package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Promise;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.usual.Model;
import dev.daybreak.core.usual.Usual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers once how long after its firing each daily deadline is due, and holds to that, so that a
 * run of late nights cannot move due by a day. It also notes when stated schedules change.
 */
final class SettledGaps {
  private static final int FEWEST_RUNS = 3;

  private final NightStore store;

  SettledGaps(NightStore store) {
    this.store = store;
  }

  /** It is inferred anew when the due time, or a schedule at or above the task, changes. */
  private static String key(Deadline deadline, String task, Graph graph) {
    return String.join(
        "\n",
        "firing_to_due",
        deadline.name(),
        task,
        deadline.timing().text() + " " + deadline.zone(),
        schedules(List.of(task), graph));
  }

  /** A digest of the schedules that are stated at or above some tasks; empty if none is. */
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
      String key = "schedules\n" + deadline.name();
      String digest = schedules(deadline.tasks(), graph);
      String[] known = requireNonNullElse(store.note(key), " " + NONE).split(" ", 2);
      long since = known[0].isEmpty() || known[0].equals(digest) ? Long.parseLong(known[1]) : now;
      if (!known[0].equals(digest)) {
        store.note(key, digest + " " + since);
      }
      changed.put(deadline.name(), since);
    }
    return changed;
  }

  private static List<String> inferredTasks(Deadline deadline) {
    return deadline.onceADay() && deadline.daysAfter() == null ? deadline.tasks() : List.of();
  }

  Map<Promise, Long> settled(Settings settings, Graph graph) {
    Map<Promise, Long> settled = new HashMap<>();
    for (Deadline deadline : settings.deadlines()) {
      for (String task : inferredTasks(deadline)) {
        String seconds = store.note(key(deadline, task, graph));
        if (seconds != null) {
          settled.put(new Promise(deadline.name(), task), Long.parseLong(seconds));
        }
      }
    }
    return settled;
  }

  /** Stores what history now settles, and returns a warning wherever it has come to disagree. */
  List<Text> review(FittedModel fit) {
    List<Text> warnings = new ArrayList<>();
    Model model = fit.model();
    for (Deadline deadline : model.settings().deadlines()) {
      for (String task : deadline.tasks()) {
        Agenda.Assignment latest = fit.agenda().assignment(deadline, task);
        int id = model.graph().id(task);
        Usual usual = latest == null ? null : model.profileAt(id, latest.firing()).usual();
        if (latest == null
            || usual == null
            || usual.runs() < FEWEST_RUNS
            || !model.schedules().of(id).regular()
            || model.schedules().of(id).frequent()) {
          continue;
        }
        if (latest.due() != latest.dueByClock()) {
          warnings.add(
              Text.of(
                  "The runs of {1} count toward {0} {2} after they are fired, but their history now suggests {3}. Check days_after, or state it.",
                  "{1} 的运行在触发后 {2} 计入 {0}，但历史现在显示应为 {3}。请检查或写明 days_after。",
                  deadline.name(),
                  task,
                  hours(latest.due() - latest.firing()),
                  hours(latest.dueByClock() - latest.firing())));
        } else if (inferredTasks(deadline).contains(task)
            && store.note(key(deadline, task, model.graph())) == null) {
          store.note(
              key(deadline, task, model.graph()), Long.toString(latest.due() - latest.firing()));
        }
      }
    }
    return warnings;
  }

  /** Whole hours, so that the same warning keeps the same words and is sent once. */
  private static Text hours(long seconds) {
    return Text.of("{0} hours", "{0} 小时", Math.round(seconds / (double) HOUR));
  }
}
