package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.OutcomeStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Outcomes and waivers in SQL. */
record SqlOutcomeStore(Database database, NightStore notes) implements OutcomeStore {
  private static final String RECORDED = "outcomes recorded";

  @Override
  public void record(List<Recorded> outcomes, long upTo) {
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
          notes.note(RECORDED, Long.toString(upTo));
        });
  }

  @Override
  public long recordedUpTo() {
    String upTo = notes.note(RECORDED);
    return upTo == null ? NONE : Long.parseLong(upTo);
  }

  @Override
  public List<Recorded> since(long firstDue) {
    return select("due >= ?", firstDue);
  }

  @Override
  public List<Recorded> openSince(long firstDue) {
    return select("due >= ? AND landed = ?", firstDue, NONE);
  }

  private List<Recorded> select(String where, Object... values) {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM outcome WHERE " + where + " ORDER BY due, deadline", values)
                .map(
                    (row, context) ->
                        new Recorded(
                            occurrence(row),
                            run(row),
                            row.getLong("warning"),
                            row.getLong("landed"),
                            row.getInt("repaired") == 1))
                .list());
  }

  @Override
  public List<Waiver> waivers(long firstDue) {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM waiver WHERE due >= ? ORDER BY given", firstDue)
                .map(
                    (row, context) ->
                        new Waiver(
                            occurrence(row),
                            run(row),
                            Waiver.Kind.valueOf(row.getString("kind")),
                            row.getString("given_by"),
                            row.getLong("given")))
                .list());
  }

  static void save(Handle handle, List<Waiver> waivers) {
    Batches.run(
        handle,
        "INSERT INTO waiver VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        waivers,
        (rows, one) ->
            rows.add(
                one.occurrence().deadline(),
                one.occurrence().due(),
                task(one.run()),
                cycle(one.run()),
                one.kind().name(),
                one.by(),
                one.at()));
  }

  private static String task(@Nullable RunKey run) {
    return run == null ? "" : run.task();
  }

  private static long cycle(@Nullable RunKey run) {
    return run == null ? 0 : run.cycle().second();
  }

  private static Occurrence.Key occurrence(ResultSet row) throws SQLException {
    return new Occurrence.Key(row.getString("deadline"), row.getLong("due"));
  }

  private static @Nullable RunKey run(ResultSet row) throws SQLException {
    String task = row.getString("task");
    return task.isEmpty() ? null : new RunKey(task, Cycle.at(row.getLong("cycle")));
  }
}
