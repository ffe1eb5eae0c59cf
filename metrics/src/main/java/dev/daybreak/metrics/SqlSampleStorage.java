package dev.daybreak.metrics;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.store.Batches;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Stores samples and roll-ups in the same database as the window index. Only numbers are ever
 * concatenated into its SQL.
 */
public final class SqlSampleStorage implements SampleStorage {
  private static final long MINUTE_MILLIS = 60_000;
  private static final int ROWS_A_STATEMENT = 100;
  private static final int SERIES_A_QUERY = 500;
  private static final String UPSERT =
      " ON CONFLICT (minute, series, millis) DO UPDATE SET value = excluded.value";
  private static final String FOLDED = "sum(total), sum(samples), min(lowest), max(highest)";

  @Override
  public void registerSeries(Handle handle, Map<Integer, Integer> clusters) {
    // Nothing to do: the roll-up query reads each series' cluster from the series table.
  }

  /** Plain JDBC with many rows to a statement, which is several times quicker. */
  @Override
  public void addSamples(Handle handle, SampleSupplier samples) {
    Map<RowKey, Double> group = new LinkedHashMap<>();
    try (PreparedStatement whole =
        handle.getConnection().prepareStatement(insert(ROWS_A_STATEMENT))) {
      samples.giveTo(
          (series, at, value) -> {
            // PostgreSQL refuses a statement that names one row twice.
            group.put(new RowKey(series, at), value);
            if (group.size() == ROWS_A_STATEMENT) {
              flush(whole, group);
            }
          });
      if (!group.isEmpty()) {
        try (PreparedStatement rest =
            handle.getConnection().prepareStatement(insert(group.size()))) {
          flush(rest, group);
        }
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private record RowKey(int series, long at) {}

  private static String insert(int rows) {
    return "INSERT INTO sample VALUES "
        + String.join(",", Collections.nCopies(rows, "(?,?,?,?)"))
        + UPSERT;
  }

  private static void flush(PreparedStatement statement, Map<RowKey, Double> group) {
    try {
      int column = 1;
      for (Map.Entry<RowKey, Double> sample : group.entrySet()) {
        statement.setInt(column++, (int) (sample.getKey().at() / MINUTE_MILLIS));
        statement.setInt(column++, sample.getKey().series());
        statement.setInt(column++, (int) (sample.getKey().at() % MINUTE_MILLIS));
        statement.setDouble(column++, sample.getValue());
      }
      statement.addBatch();
      statement.executeBatch();
      group.clear();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static IllegalStateException failure(SQLException cause) {
    return new IllegalStateException("the samples' database failed: " + cause.getMessage(), cause);
  }

  @Override
  public void addRows(Handle handle, Precision precision, List<RollUpRow> rows) {
    Batches.run(
        handle,
        """
        INSERT INTO rollup VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (level, since, series) DO UPDATE SET total = excluded.total,
          samples = excluded.samples, lowest = excluded.lowest, highest = excluded.highest, means = excluded.means, parts = excluded.parts
        """,
        rows,
        (batch, row) -> {
          Point point = row.point();
          batch.add(
              precision.level(),
              point.at(),
              row.series(),
              point.sum(),
              point.count(),
              point.min(),
              point.max(),
              point.means(),
              point.parts());
        });
  }

  @Override
  public long rollUp(Handle handle, Window window) {
    delete(handle, window);
    int level = window.precision().level();
    String into = "INSERT INTO rollup SELECT " + level + ", " + window.since() + ", ";
    String below =
        " FROM rollup WHERE "
            + within(level - 1, window.since(), window.until())
            + " GROUP BY series";
    if (window.precision() != Precision.MINUTES) {
      return handle.execute(into + "series, " + FOLDED + ", sum(means), sum(parts)" + below);
    }
    long rows =
        handle.execute(
            into
                + "series, sum(value), count(*), min(value), max(value), sum(value) / count(*), 1 FROM sample WHERE "
                + minutes(window.since(), window.until())
                + " GROUP BY series");
    // A host may send both summaries and raw samples. Use the summaries only where there are no raw
    // samples.
    rows +=
        handle.execute(
            into
                + "series, "
                + FOLDED
                + ", sum(total) / sum(samples), 1"
                + below
                + " ON CONFLICT DO NOTHING");
    return rows
        + handle.execute(
            into
                + "cluster, "
                + FOLDED
                + ", sum(means), 1 FROM rollup CROSS JOIN series WHERE series.id = rollup.series AND "
                + within(level, window.since(), window.until())
                + " GROUP BY cluster");
  }

  private static String within(int level, long from, long until) {
    return "level = " + level + " AND since >= " + from + " AND since < " + until;
  }

  private static String minutes(long from, long until) {
    return "minute BETWEEN " + from / MINUTE_MILLIS + " AND " + (until - 1) / MINUTE_MILLIS;
  }

  @Override
  public void samples(
      Handle handle, long from, long until, @Nullable List<Integer> series, SampleConsumer taker) {
    // Naming each minute lets the database look a series up, instead of reading them all.
    String minutes =
        series == null
            ? minutes(from, until)
            : "minute IN (SELECT since / "
                + MINUTE_MILLIS
                + " + step FROM span CROSS JOIN (SELECT 0 AS step UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4) AS steps WHERE "
                + within(0, from - Precision.MINUTES.millis() + 1, until)
                + ")";
    select(
        handle,
        "SELECT minute, millis, series, value FROM sample WHERE " + minutes,
        series,
        sampleTaker(from, until, taker));
  }

  /** Reads the minute, the milliseconds, the series and the value. */
  static RowConsumer sampleTaker(long from, long until, SampleConsumer taker) {
    return row -> {
      long at = row.getLong(1) * MINUTE_MILLIS + row.getInt(2);
      if (from <= at && at < until) {
        taker.take(row.getInt(3), at, row.getDouble(4));
      }
    };
  }

  @Override
  public void rows(
      Handle handle,
      Precision precision,
      long from,
      long until,
      @Nullable List<Integer> series,
      Consumer<RollUpRow> taker) {
    String span = within(precision.level(), from, until);
    select(
        handle,
        "SELECT series, since, total, samples, lowest, highest, means, parts FROM rollup WHERE "
            + (series == null || precision == Precision.SECONDS
                ? span
                : "level = "
                    + precision.level()
                    + " AND since IN (SELECT since FROM span WHERE "
                    + span
                    + ")"),
        series,
        row -> taker.accept(line(row)));
  }

  /** Reads the series, and then the columns of a point. */
  static RollUpRow line(ResultSet row) throws SQLException {
    return new RollUpRow(
        row.getInt(1),
        new Point(
            row.getLong(2),
            row.getDouble(3),
            row.getLong(4),
            row.getDouble(5),
            row.getDouble(6),
            row.getDouble(7),
            row.getInt(8)));
  }

  /** Takes a result's current row. */
  interface RowConsumer {
    void take(ResultSet row) throws SQLException;
  }

  private static void select(
      Handle handle, String sql, @Nullable List<Integer> series, RowConsumer taker) {
    select(handle.getConnection(), sql, series, taker);
  }

  static void select(
      Connection connection, String sql, @Nullable List<Integer> series, RowConsumer taker) {
    for (int first = 0; first < (series == null ? 1 : series.size()); first += SERIES_A_QUERY) {
      String some =
          series == null
              ? ""
              : series.subList(first, Math.min(series.size(), first + SERIES_A_QUERY)).stream()
                  .map(Object::toString)
                  .collect(Collectors.joining(",", " AND series IN (", ")"));
      try (Statement statement = connection.createStatement()) {
        statement.setFetchSize(10_000);
        try (ResultSet rows = statement.executeQuery(sql + some)) {
          while (rows.next()) {
            taker.take(rows);
          }
        }
      } catch (SQLException e) {
        throw failure(e);
      }
    }
  }

  @Override
  public void delete(Handle handle, Window window) {
    handle.execute(
        "DELETE FROM rollup WHERE "
            + within(window.precision().level(), window.since(), window.until()));
    if (window.precision() == Precision.SECONDS) {
      handle.execute("DELETE FROM sample WHERE " + minutes(window.since(), window.until()));
    }
  }
}
