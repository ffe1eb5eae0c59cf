package dev.daybreak.web.page;

import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.time.WallClock;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A task in a list, with the state of its latest run.
 *
 * @param badge null if it has no runs
 * @param cycle that run's, shortened; empty if the scheduler has yet to create it
 * @param urgency lower for a task that a reader should see sooner
 */
public record TaskRow(Task task, @Nullable Badge badge, String cycle, int urgency) {

  /** Makes the rows of a view's tasks, by their number in the graph. */
  static IntFunction<TaskRow> maker(Situation situation) {
    BitSet awaited = new BitSet();
    situation.plan().nodes().stream()
        .filter(
            node -> !node.finished() && node.attempt() == null && node.origin() <= situation.now())
        .forEach(node -> awaited.set(node.task()));
    return task -> of(situation.fit().model(), task, awaited.get(task));
  }

  private static TaskRow of(Model model, int id, boolean awaited) {
    TaskRuns runs = model.schedules().runs(id);
    Attempt latest = runs.size() == 0 ? null : runs.get(runs.size() - 1).current();
    Task task = model.graph().task(id);
    int urgency =
        latest == null
            ? 4
            : latest.state().failure() ? 0 : !latest.state().finished() ? 1 : awaited ? 2 : 3;
    // While a new run is expected, show the task as waiting, so that the previous run's success is
    // not mistaken for the new one's.
    if (awaited && (latest == null || latest.state().finished())) {
      return new TaskRow(task, Badge.of(AttemptState.WAITING), "", urgency);
    }
    return latest == null
        ? new TaskRow(task, null, "", urgency)
        : new TaskRow(
            task,
            Badge.of(latest.state()),
            cycle(latest, model.settings().clock()).substring(5),
            urgency);
  }

  public static String cycle(Attempt row, WallClock clock) {
    return row.cycle().dated()
        ? row.cycle().text(clock)
        : clock.dated(row.cycle().second()).substring(4);
  }
}
