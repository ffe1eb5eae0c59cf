package dev.daybreak.metrics;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Plain JDBC, which is several times quicker than Jdbi for many rows, and works on Phoenix too.
 * Only numbers are ever concatenated into the SQL.
 */
final class SqlStatements {
  private static final int IDS_A_QUERY = 500;
  private static final int ROWS_A_BATCH = 1000;

  /** Takes a result's current row. */
  interface RowConsumer {
    void take(ResultSet row) throws SQLException;
  }

  private SqlStatements() {}

  /** Conditions that together cover some ids, one for each query. Null stands for all ids. */
  static List<String> among(String column, @Nullable List<Integer> ids) {
    return ids == null
        ? List.of("")
        : IntStream.iterate(0, first -> first < ids.size(), first -> first + IDS_A_QUERY)
            .mapToObj(
                first ->
                    ids.subList(first, Math.min(ids.size(), first + IDS_A_QUERY)).stream()
                        .map(Object::toString)
                        .collect(Collectors.joining(",", " AND " + column + " IN (", ")")))
            .toList();
  }

  static void select(Connection connection, String sql, RowConsumer taker) {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(ROWS_A_BATCH);
      try (ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          taker.take(rows);
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  static long execute(Connection connection, String sql) {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  static <T> void batch(
      Connection connection, String sql, Collection<T> items, Function<T, List<?>> values) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int count = 0;
      for (T item : items) {
        bind(statement, values.apply(item));
        statement.addBatch();
        if (++count % ROWS_A_BATCH == 0 || count == items.size()) {
          statement.executeBatch();
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** NaN is stored as NULL. */
  static void bind(PreparedStatement statement, List<?> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Double number && number.isNaN()) {
        statement.setNull(i + 1, Types.DOUBLE);
      } else {
        statement.setObject(i + 1, values.get(i));
      }
    }
  }

  static IllegalStateException failure(SQLException cause) {
    return new IllegalStateException("the samples' database failed: " + cause.getMessage(), cause);
  }
}
