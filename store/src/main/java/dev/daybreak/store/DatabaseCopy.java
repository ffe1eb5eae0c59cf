package dev.daybreak.store;

import dev.daybreak.watch.port.store.StoreException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** Copies a SQLite database, to a file or into PostgreSQL. */
public final class DatabaseCopy {
  private DatabaseCopy() {}

  /**
   * Replaces what the target has in one transaction, and returns the rows copied. Tables go in the
   * order in which they were made, so what a row refers to is there before it.
   */
  public static long all(Database from, Database to) {
    return from.read(
        source ->
            to.change(
                target -> {
                  List<String> tables =
                      source
                          .select(
                              "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'flyway%' AND name NOT LIKE 'sqlite%' ORDER BY rowid")
                          .mapTo(String.class)
                          .list();
                  target.execute("TRUNCATE " + String.join(", ", tables));
                  long rows = 0;
                  for (String table : tables) {
                    rows +=
                        source
                            .select("SELECT * FROM " + table)
                            .scanResultSet(
                                (results, context) ->
                                    copy(results.get(), target.getConnection(), table));
                  }
                  if (tables.contains("event")) {
                    target
                        .select(
                            "SELECT setval(pg_get_serial_sequence('event', 'serial'), coalesce(max(serial), 0) + 1, false) FROM event")
                        .mapTo(long.class)
                        .one();
                  }
                  return rows;
                }));
  }

  private static long copy(ResultSet rows, Connection target, String table) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    long count = 0;
    try (PreparedStatement insert =
        target.prepareStatement(
            "INSERT INTO "
                + table
                + " VALUES ("
                + String.join(", ", Collections.nCopies(columns, "?"))
                + ")")) {
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          Object value = rows.getObject(column);
          insert.setObject(
              column,
              value instanceof String text
                  ? Database.storable(text)
                  : value instanceof Integer small ? Long.valueOf(small.longValue()) : value);
        }
        insert.addBatch();
        if (++count % Batches.SIZE == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
    return count;
  }

  /**
   * Writes a consistent copy of a SQLite file in the format that it has, also while a server is
   * writing.
   */
  public static void file(Path from, Path to) {
    SQLiteConfig sqlite = new SQLiteConfig();
    sqlite.setReadOnly(true);
    sqlite.setBusyTimeout(Connections.BUSY_MILLIS);
    try (Connection connection =
            sqlite.createConnection("jdbc:sqlite:" + from.toAbsolutePath().toUri());
        PreparedStatement copy = connection.prepareStatement("VACUUM INTO ?")) {
      copy.setString(1, to.toAbsolutePath().toString());
      copy.execute();
    } catch (SQLException e) {
      throw new StoreException(Connections.explain(e), e);
    }
  }
}
