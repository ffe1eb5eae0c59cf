package dev.daybreak.store;

import dev.daybreak.watch.port.store.SessionStore;
import java.util.Optional;

/** Sessions in SQL. */
record SqlSessionStore(Database database) implements SessionStore {
  @Override
  public void add(SessionStore.Session session) {
    database.execute(
        "INSERT INTO session VALUES (?, ?, ?)",
        session.digest(),
        session.seal(),
        session.openedAt());
  }

  @Override
  public Optional<SessionStore.Session> find(String digest) {
    return database.first(
        row -> new SessionStore.Session(digest, row.getString("seal"), row.getLong("opened")),
        "SELECT * FROM session WHERE digest = ?",
        digest);
  }

  @Override
  public void remove(String digest) {
    database.execute("DELETE FROM session WHERE digest = ?", digest);
  }
}
