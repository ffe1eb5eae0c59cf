package dev.daybreak.store;

import dev.daybreak.watch.port.store.DeadlineStore;
import java.util.Optional;

/** What is remembered of deadlines, in SQL. */
record SqlDeadlineStore(Database database) implements DeadlineStore {
  @Override
  public long watchedSince(String deadline, long now) {
    Optional<Long> since =
        database.first(
            row -> row.getLong(1),
            "SELECT since FROM watched_deadline WHERE KEY(deadline) = KEY(?)",
            deadline);
    if (since.isEmpty()) {
      database.execute(
          "INSERT INTO watched_deadline VALUES (?, ?) ON CONFLICT DO NOTHING", deadline, now);
    }
    return since.orElse(now);
  }

  @Override
  public Optional<ScheduleDigest> schedules(String deadline) {
    return database.first(
        row -> new ScheduleDigest(row.getString("digest"), row.getLong("changed")),
        "SELECT * FROM schedule_digest WHERE KEY(deadline) = KEY(?)",
        deadline);
  }

  @Override
  public void saveSchedules(String deadline, ScheduleDigest digest) {
    database.execute(
        "INSERT INTO schedule_digest VALUES (?, ?, ?) ON CONFLICT (KEY(deadline)) DO UPDATE SET digest = excluded.digest, changed = excluded.changed",
        deadline,
        digest.digest(),
        digest.changedAt());
  }

  @Override
  public Optional<Long> dueGap(String key) {
    return database.first(
        row -> row.getLong(1), "SELECT seconds FROM due_gap WHERE KEY(name) = KEY(?)", key);
  }

  @Override
  public void saveDueGap(String key, long seconds) {
    database.execute("INSERT INTO due_gap VALUES (?, ?) ON CONFLICT DO NOTHING", key, seconds);
  }
}
