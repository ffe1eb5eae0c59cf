package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import java.util.Optional;

/** The values of which a store has only one, such as the paging state, each under a fixed name. */
record SingleValues(Database database) {
  Optional<String> get(String name) {
    return database.first(
        row -> row.getString(1), "SELECT body FROM note WHERE KEY(name) = KEY(?)", name);
  }

  /** {@link Times#NONE} if there is none. */
  long time(String name) {
    return get(name).map(Long::parseLong).orElse(NONE);
  }

  void put(String name, String value) {
    database.execute(
        "INSERT INTO note VALUES (?, ?) ON CONFLICT (KEY(name)) DO UPDATE SET body = excluded.body",
        name,
        value);
  }
}
