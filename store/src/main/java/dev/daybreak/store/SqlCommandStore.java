package dev.daybreak.store;

import dev.daybreak.watch.port.store.CommandStore;
import java.util.List;

/** Commands in SQL. */
record SqlCommandStore(Database database) implements CommandStore {
  @Override
  public boolean add(ReceivedCommand one) {
    return database.change(
        handle ->
            handle.execute(
                    "INSERT INTO command VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING",
                    one.channel(),
                    one.id(),
                    one.identity(),
                    one.words(),
                    one.at())
                == 1);
  }

  @Override
  public void done(ReceivedCommand one) {
    database.write(
        handle ->
            handle.execute(
                "UPDATE command SET done = 1 WHERE channel = ? AND KEY(id) = KEY(?)",
                one.channel(),
                one.id()));
  }

  @Override
  public List<ReceivedCommand> undone() {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM command WHERE done = 0 ORDER BY heard, id")
                .map(
                    (row, context) ->
                        new ReceivedCommand(
                            row.getString("channel"),
                            row.getString("id"),
                            row.getString("identity"),
                            row.getString("words"),
                            row.getLong("heard")))
                .list());
  }
}
