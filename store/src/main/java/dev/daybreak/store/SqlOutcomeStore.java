package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.watch.port.store.OutcomeStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Outcomes in SQL. */
record SqlOutcomeStore(Database database) implements OutcomeStore {
  private static final String RECORDED = "outcomes recorded";

  @Override
  public void record(List<RecordedOutcome> outcomes, long upTo) {
    database.write(
        handle -> {
          Batches.run(
              handle,
              "INSERT INTO outcome VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (due, KEY(deadline)) DO UPDATE SET landed = excluded.landed, repaired = excluded.repaired",
              outcomes,
              (rows, one) ->
                  rows.add(
                      one.occurrence().deadline(),
                      one.occurrence().due(),
                      task(one.run()),
                      cycle(one.run()),
                      one.warning(),
                      one.landed(),
                      one.repaired() ? 1 : 0));
          new SingleValues(database).put(RECORDED, Long.toString(upTo));
        });
  }

  @Override
  public long recordedUpTo() {
    return new SingleValues(database).time(RECORDED);
  }

  @Override
  public List<RecordedOutcome> since(long firstDue) {
    return select("due >= ?", firstDue);
  }

  @Override
  public List<RecordedOutcome> openSince(long firstDue) {
    return select("due >= ? AND landed = ?", firstDue, NONE);
  }

  private List<RecordedOutcome> select(String where, Object... values) {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM outcome WHERE " + where + " ORDER BY due, deadline", values)
                .map(
                    (row, context) ->
                        new RecordedOutcome(
                            occurrence(row),
                            run(row),
                            row.getLong("warning"),
                            row.getLong("landed"),
                            row.getInt("repaired") == 1))
                .list());
  }

  static String task(@Nullable RunKey run) {
    return run == null ? "" : run.task();
  }

  static long cycle(@Nullable RunKey run) {
    return run == null ? 0 : run.cycle().second();
  }

  static Occurrence.Key occurrence(ResultSet row) throws SQLException {
    return new Occurrence.Key(row.getString("deadline"), row.getLong("due"));
  }

  static @Nullable RunKey run(ResultSet row) throws SQLException {
    String task = row.getString("task");
    return task.isEmpty() ? null : new RunKey(task, Cycle.at(row.getLong("cycle")));
  }
}
