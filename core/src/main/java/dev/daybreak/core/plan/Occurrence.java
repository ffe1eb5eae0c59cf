package dev.daybreak.core.plan;

import dev.daybreak.core.settings.Deadline;
import java.util.List;

/**
 * One occurrence of a deadline.
 *
 * @param day the epoch day on which it is due
 * @param targets the runs that it promises
 */
public record Occurrence(Deadline deadline, long day, long due, List<Target> targets) {
  /** A promised run. The task is -1 while the graph has none of that name. */
  public record Target(String name, int task, long cycle) {}

  /** Names a night from one decision to the next. */
  public record Key(String deadline, long due) {}

  public boolean namesUnknownTask() {
    return targets.stream().anyMatch(target -> target.task() < 0);
  }

  public Key key() {
    return new Key(deadline.name(), due);
  }
}
