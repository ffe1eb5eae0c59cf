package dev.daybreak.store;

import dev.daybreak.watch.port.store.LinkStore;

/** The key of signed links, and the used ones, in SQL. */
record SqlLinkStore(Database database) implements LinkStore {
  private static final String KEY = "link key";

  @Override
  public String keyOrElse(String newKey) {
    SingleValues values = new SingleValues(database);
    if (values.get(KEY).isEmpty()) {
      database.execute("INSERT INTO note VALUES (?, ?) ON CONFLICT DO NOTHING", KEY, newKey);
    }
    return values.get(KEY).orElseThrow();
  }

  @Override
  public void markUsed(String token, long now) {
    database.execute("INSERT INTO used_link VALUES (?, ?) ON CONFLICT DO NOTHING", token, now);
  }

  @Override
  public boolean isUsed(String token) {
    return database
        .first(row -> true, "SELECT 1 FROM used_link WHERE KEY(token) = KEY(?)", token)
        .isPresent();
  }
}
