package dev.daybreak.store;

import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.store.CallStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Calls in SQL. */
record SqlCallStore(Database database) implements CallStore {
  @Override
  public List<Call> open() {
    return select("stage <> 'OVER' ORDER BY made, incident, number");
  }

  @Override
  public List<Call> of(String incident) {
    return select("incident = ? ORDER BY number", incident);
  }

  @Override
  public List<Call> about(long trouble) {
    return select("trouble = ? ORDER BY made, incident, number", trouble);
  }

  private List<Call> select(String where, Object... values) {
    return database.list(SqlCallStore::call, "SELECT * FROM page_call WHERE " + where, values);
  }

  private static Call call(ResultSet row) throws SQLException {
    Call.Turn turn =
        new Call.Turn(
            row.getInt("step"),
            row.getInt("round"),
            row.getLong("next_turn"),
            row.getString("person"),
            row.getInt("rung") == 1);
    return new Call(
        row.getString("incident"),
        row.getInt("number"),
        row.getInt("route"),
        row.getLong("trouble"),
        row.getString("page"),
        row.getLong("made"),
        Call.CallState.valueOf(row.getString("stage")),
        turn,
        row.getString("answered_by"));
  }

  @Override
  public void save(List<Call> calls) {
    database.batch(
        """
        INSERT INTO page_call VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (incident, number) DO UPDATE
        SET stage = excluded.stage, step = excluded.step, round = excluded.round, next_turn = excluded.next_turn,
          person = excluded.person, rung = excluded.rung, answered_by = excluded.answered_by
        """,
        calls,
        (rows, one) ->
            rows.add(
                one.incident(),
                one.number(),
                one.route(),
                one.trouble(),
                one.page(),
                one.at(),
                one.stage().name(),
                one.turn().step(),
                one.turn().round(),
                one.turn().next(),
                one.turn().person(),
                one.turn().rung() ? 1 : 0,
                one.by()));
  }
}
