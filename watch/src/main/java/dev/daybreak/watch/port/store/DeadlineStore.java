package dev.daybreak.watch.port.store;

import java.util.Optional;

/** What a server remembers about each deadline from one start to the next. */
public interface DeadlineStore {

  /** A digest of the schedules that are stated under a deadline, and when it last changed. */
  record ScheduleDigest(String digest, long changedAt) {}

  /** When a deadline was first watched. For a new one, that is {@code now}. */
  long watchedSince(String deadline, long now);

  Optional<ScheduleDigest> schedules(String deadline);

  void saveSchedules(String deadline, ScheduleDigest digest);

  /** The seconds from firing to due that were inferred under a key. */
  Optional<Long> dueGap(String key);

  void saveDueGap(String key, long seconds);
}
