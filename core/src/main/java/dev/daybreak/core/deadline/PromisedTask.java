package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.Times;
import java.util.ArrayList;
import java.util.List;

/** One of a deadline's tasks, with what every kind of deadline needs to know about it. */
final class PromisedTask {
  /** Upstream tasks whose first runs came this long before its own were added together with it. */
  private static final long ADDED_TOGETHER = 2 * DAY;

  final Deadline deadline;
  final String name;
  final int task;
  final Model model;
  final TaskSchedule schedule;
  private final DeadlineFacts deadlineFacts;
  private final boolean hadRun;
  private long existsFrom = NONE;
  private long existsAsOf = -1;

  PromisedTask(Deadline deadline, int task, Model model, DeadlineFacts deadlineFacts) {
    this.deadline = deadline;
    this.task = task;
    this.model = model;
    this.deadlineFacts = deadlineFacts;
    name = model.graph().name(task);
    schedule = model.schedules().of(task);
    hadRun = model.schedules().runs(task).firstTime() != NONE;
  }

  /**
   * Nothing is due before this instant: the task's first run, or when a server began to watch it.
   */
  long existsFrom() {
    long version = model.schedules().changes().version();
    if (existsAsOf < 0 || (!hadRun && existsAsOf != version)) {
      existsAsOf = version;
      long watched =
          deadlineFacts.watchedSince().getOrDefault(deadline.name(), deadlineFacts.lastRow());
      long own = firstRow(task) != NONE ? firstRow(task) : watched;
      long earliest = own == NONE ? NONE : own - ADDED_TOGETHER;
      existsFrom =
          model.graph().ancestry(List.of(name)).stream()
              .mapToLong(this::firstRow)
              .filter(time -> time >= earliest)
              .reduce(Times.earlier(own, watched), Times::earlier);
    }
    return existsFrom != NONE ? existsFrom : model.fittedAt();
  }

  private long firstRow(int some) {
    return Times.earlier(
        model.schedules().runs(some).firstTime(),
        deadlineFacts.firstRows().getOrDefault(model.graph().name(some), NONE));
  }

  /** The target for a firing. A manual run under another cycle name can also deliver it. */
  Occurrence.Target target(Firing firing, boolean supposed) {
    List<Occurrence.Candidate> candidates = new ArrayList<>();
    candidates.add(Occurrence.Candidate.scheduled(firing.cycle()));
    schedule
        .byHandAfter(firing)
        .forEach(other -> candidates.add(Occurrence.Candidate.byHand(other)));
    return new Occurrence.Target(name, task, firing.cycle(), firing.actual(), candidates, supposed);
  }

  /** When the run that is fired at an instant usually ends. */
  long usualLanding(long firing) {
    return firing + model.usualEndAfter(task, firing);
  }

  /** Whether a firing came before the task's first cycle, so that the task had no run in it. */
  boolean predates(Firing firing) {
    TaskRuns runs = model.schedules().runs(task);
    return firing.scheduled() < existsFrom() - schedule.step()
        && (runs.size() == 0 || firing.cycle() < runs.cycle(0));
  }
}
