package dev.daybreak.watch.check;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the stated schedules that the runs do not keep. */
public final class ContradictedSchedules {
  private static final int RUNS_READ = 12;
  private static final int NEWEST = 3;
  private static final long PROMPT = 45 * MINUTE;

  private ContradictedSchedules() {}

  /** The first task of each such pipeline under a deadline. */
  public static List<Integer> in(OccurrenceFinder finder) {
    TaskSchedules schedules = finder.schedules();
    Graph graph = schedules.graph();
    return graph.ancestry(finder.settings().promisedTasks()).stream()
        .filter(
            task ->
                schedules.of(task).waitsForFiring()
                    && schedules.of(task).firstTask() == schedules.runs(task)
                    && isContradicted(
                        schedules.of(task),
                        schedules.runs(task),
                        graph.isRoot(task) && !graph.task(task).sensor()))
        .boxed()
        .toList();
  }

  private static boolean isContradicted(
      TaskSchedule schedule, TaskRuns runs, boolean startsAtFiring) {
    List<Firing> firings =
        IntStream.range(Math.max(0, runs.size() - RUNS_READ), runs.size())
            .mapToObj(i -> schedule.firingOf(runs.cycle(i)))
            .filter(Firing::seen)
            .toList();
    if (firings.size() < NEWEST) {
      return false;
    }
    Recurrence stated = schedule.currentTimes();
    boolean atOtherTimes =
        firings.stream()
            .skip(firings.size() - NEWEST)
            .allMatch(
                firing ->
                    !stated.includes(firing.scheduled())
                        || (startsAtFiring
                            && requireNonNull(runs.find(firing.cycle())).firstStart() != NONE
                            && Math.abs(schedule.began(firing.cycle()) - firing.scheduled())
                                >= PROMPT));
    // One missed firing may be an outage. Repeated ones mean that the real schedule is different.
    long gaps =
        IntStream.range(1, firings.size())
            .filter(i -> stated.before(firings.get(i).scheduled()) > firings.get(i - 1).scheduled())
            .count();
    return atOtherTimes || gaps >= (schedule.frequent() ? 6 : 2);
  }
}
