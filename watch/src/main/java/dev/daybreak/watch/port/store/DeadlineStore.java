package dev.daybreak.watch.port.store;

import dev.daybreak.core.schedule.KnownSchedules;
import java.util.Map;

/**
 * What a server remembers about deadlines and the pipelines under them, from one start to the next.
 */
public interface DeadlineStore {
  /** When a deadline, or a task of one, was first watched. For a new name, that is {@code now}. */
  long watchedSince(String name, long now);

  KnownSchedules schedules(long now);

  /** Saves what differs from the schedules that were read {@code before}. */
  void saveSchedules(KnownSchedules before, KnownSchedules after);

  /** By deadline, the cutoff that keeps a later due which an earlier release had inferred. */
  Map<String, Long> inferredCutoffs();
}
