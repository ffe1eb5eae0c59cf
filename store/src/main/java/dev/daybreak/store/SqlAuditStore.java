package dev.daybreak.store;

import dev.daybreak.watch.port.store.AuditStore;
import java.util.List;

/** The audit trail in SQL. */
record SqlAuditStore(Database database) implements AuditStore {
  @Override
  public void save(AuditEntry entry) {
    database.execute(
        "INSERT INTO audit_entry VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome",
        entry.id(),
        entry.at(),
        entry.who(),
        entry.via(),
        entry.what(),
        entry.outcome());
  }

  @Override
  public List<AuditEntry> since(long from) {
    return database.list(
        row ->
            new AuditEntry(
                row.getString("id"),
                row.getLong("made"),
                row.getString("who"),
                row.getString("via"),
                row.getString("what"),
                row.getString("outcome")),
        "SELECT * FROM audit_entry WHERE made >= ? ORDER BY made, id",
        from);
  }
}
