package dev.daybreak.store;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.watch.port.store.Hold;
import dev.daybreak.watch.port.store.HoldStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Holds in SQL. */
record SqlHoldStore(Database database) implements HoldStore {
  @Override
  public void save(Hold hold, long now) {
    database.execute(
        """
        INSERT INTO hold VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET stage = excluded.stage, decided_by = excluded.decided_by,
          decided = excluded.decided, active = excluded.active
        """,
        hold.id(),
        hold.name(),
        hold.run().task(),
        hold.run().cycle().second(),
        hold.run().cycle().dated() ? 1 : 0,
        hold.summary(),
        hold.stopsTasks() ? 1 : 0,
        hold.since(),
        hold.stage().name(),
        hold.by(),
        hold.decidedAt(),
        hold.until(),
        hold.isActive(now) ? 1 : 0);
  }

  @Override
  public Optional<Hold> find(String id) {
    return select("id = ?", id).stream().findFirst();
  }

  @Override
  public List<Hold> active() {
    return select("active = 1");
  }

  @Override
  public List<Hold> since(long from) {
    return select("opened >= ?", from);
  }

  private List<Hold> select(String where, Object... values) {
    return database.list(
        SqlHoldStore::hold, "SELECT * FROM hold WHERE " + where + " ORDER BY opened, id", values);
  }

  private static Hold hold(ResultSet row) throws SQLException {
    return new Hold(
        row.getString("id"),
        row.getString("name"),
        run(row),
        row.getString("summary"),
        row.getInt("stops_tasks") == 1,
        row.getLong("opened"),
        Hold.HoldState.valueOf(row.getString("stage")),
        row.getString("decided_by"),
        row.getLong("decided"),
        row.getLong("ends"));
  }

  static RunKey run(ResultSet row) throws SQLException {
    return new RunKey(
        row.getString("task"), new Cycle(row.getLong("cycle"), row.getInt("dated") == 1));
  }
}
