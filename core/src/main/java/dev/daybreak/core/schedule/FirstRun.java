package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The beginning of one scheduled cycle of a pipeline.
 *
 * @param opened when its first task was queued or started, or ended if nothing else is known;
 *     {@link Times#NONE} if it has not
 * @param hasStart false if it is known only by its end
 * @param caughtUp whether a scheduler ran it together with other cycles, to catch up
 */
record FirstRun(Cycle cycle, long opened, boolean hasStart, boolean caughtUp) {
  /** The scheduled cycles of some tasks from one cycle on, in order. The earliest task counts. */
  static List<FirstRun> since(long firstCycle, List<TaskRuns> tasks) {
    NavigableMap<Long, FirstRun> byCycle = new TreeMap<>();
    for (TaskRuns runs : tasks) {
      for (int i = runs.size() - 1; i >= 0 && runs.cycle(i) >= firstCycle; i--) {
        Run run = runs.get(i);
        if (run.scheduled()) {
          byCycle.merge(
              runs.cycle(i),
              new FirstRun(
                  run.cycle(),
                  run.opened(Trigger.SCHEDULED),
                  run.firstStart() != NONE,
                  runs.caughtUp(i)),
              (one, other) -> Times.earlier(one.opened, other.opened) == one.opened ? one : other);
        }
      }
    }
    return List.copyOf(byCycle.values());
  }

  long name() {
    return cycle.second();
  }

  /** Whether its time says when the pipeline usually fires. */
  boolean typical() {
    return opened != NONE && !caughtUp;
  }

  /** Its name as a wall-clock second. */
  long wallName(WallClock clock) {
    return cycle.dated() ? name() : clock.wall(name());
  }
}
