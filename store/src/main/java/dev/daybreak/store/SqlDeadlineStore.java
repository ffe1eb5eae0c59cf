package dev.daybreak.store;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.schedule.KnownSchedules;
import dev.daybreak.watch.port.store.DeadlineStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What is remembered of deadlines, in SQL. */
record SqlDeadlineStore(Database database, Function<String, Schedule> parser)
    implements DeadlineStore {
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
  public KnownSchedules schedules(long now) {
    KnownSchedules known = new KnownSchedules(new HashMap<>(), new HashSet<>(), now);
    database
        .list(
            row ->
                Map.entry(
                    row.getString("task"), StoredPeriods.read(row.getString("periods"), parser)),
            "SELECT * FROM pipeline_schedule")
        .forEach(one -> known.periods().put(one.getKey(), one.getValue()));
    known
        .following()
        .addAll(
            database.list(
                row -> row.getString(1), "SELECT task FROM pipeline_schedule WHERE follows = 1"));
    return known;
  }

  @Override
  public void saveSchedules(KnownSchedules before, KnownSchedules after) {
    database.batch(
        "INSERT INTO pipeline_schedule VALUES (?, ?, ?) ON CONFLICT (KEY(task)) DO UPDATE SET periods = excluded.periods, follows = excluded.follows",
        after.periods().entrySet().stream()
            .filter(
                one ->
                    !one.getValue().equals(before.periods().get(one.getKey()))
                        || after.following().contains(one.getKey())
                            != before.following().contains(one.getKey()))
            .toList(),
        (rows, one) ->
            rows.add(
                Database.storable(one.getKey()),
                StoredPeriods.text(one.getValue()),
                after.following().contains(one.getKey()) ? 1 : 0));
  }

  @Override
  public Map<String, Long> inferredCutoffs() {
    return database
        .list(row -> Map.entry(row.getString(1), row.getLong(2)), "SELECT * FROM inferred_cutoff")
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
