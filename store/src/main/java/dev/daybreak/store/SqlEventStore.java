package dev.daybreak.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.EventStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Events in SQL. */
record SqlEventStore(Database database) implements EventStore {
  @Override
  public void add(List<StoredEvent> events) {
    database.batch(
        "INSERT INTO event (id, told, type, incident, body) VALUES (?, ?, ?, ?, ?)",
        events,
        (rows, one) ->
            rows.add(
                one.id(),
                one.event().at(),
                one.event().type().name(),
                one.event().incident(),
                StoredJson.of(one)));
  }

  @Override
  public Optional<StoredEvent> find(String id) {
    return select("WHERE id = ?", id).stream().findFirst();
  }

  @Override
  public List<StoredEvent> newest(String incident, int limit) {
    return incident.isEmpty()
        ? select("ORDER BY serial DESC LIMIT ?", limit)
        : select("WHERE incident = ? ORDER BY serial DESC LIMIT ?", incident, limit);
  }

  @Override
  public List<StoredEvent> pagesSince(long since) {
    return select("WHERE told >= ? AND type IN ('PAGE', 'JOINED') ORDER BY serial", since);
  }

  @Override
  public boolean isResolved(String incident) {
    return !select("WHERE incident = ? AND type = 'RESOLVED'", incident).isEmpty();
  }

  private List<StoredEvent> select(String rest, Object... values) {
    return database.list(SqlEventStore::event, "SELECT * FROM event " + rest, values);
  }

  static StoredEvent event(ResultSet row) throws SQLException {
    JsonNode body = StoredJson.parse(row.getString("body"));
    return StoredJson.posted(
        row.getString("id"),
        StoredJson.event(
            row.getString("type"), row.getLong("told"), row.getString("incident"), body),
        body);
  }

  @Override
  public boolean hasPages() {
    return !select("WHERE type = 'PAGE' LIMIT 1").isEmpty();
  }
}
