package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.watch.port.store.StoreException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Stores samples and roll-ups in Apache Phoenix, outside the caller's transaction. Every roll-up is
 * an upsert computed from the finer level, so repeating a window gives the same rows. It connects
 * on first use, so that a cluster which is down cannot keep Daybreak from starting.
 */
public final class PhoenixSampleStorage implements SampleStorage {
  public static final String NAME = "Phoenix";
  private static final long MINUTE_MILLIS = 60_000;
  private static final int ROWS_A_COMMIT = 5000;

  /** Keys begin with the time, so without salt one region would take every write. */
  private static final String SALT = " SALT_BUCKETS = 8";

  private static final List<String> TABLES =
      List.of(
          "daybreak_sample (slot INTEGER NOT NULL, series INTEGER NOT NULL, millis INTEGER NOT NULL, amount DOUBLE CONSTRAINT pk PRIMARY KEY (slot, series, millis))"
              + SALT,
          "daybreak_rollup (lvl INTEGER NOT NULL, since BIGINT NOT NULL, series INTEGER NOT NULL, total DOUBLE, samples BIGINT, lowest DOUBLE, highest DOUBLE, means DOUBLE, parts BIGINT CONSTRAINT pk PRIMARY KEY (lvl, since, series))"
              + SALT,
          "daybreak_member (id INTEGER NOT NULL PRIMARY KEY, whole INTEGER)");

  private static final List<String> FORMAT_5_COLUMNS =
      List.of("increase DOUBLE", "rates DOUBLE", "latest_at BIGINT", "latest DOUBLE");

  private interface Work {
    long on(Connection connection) throws SQLException;
  }

  private final String url;
  private final ClassLoader client;
  private @Nullable Driver driver;

  /**
   * The cluster's client jars get a class loader of their own, since they bring older copies of
   * Daybreak's libraries.
   */
  public PhoenixSampleStorage(String url, List<Path> jars) {
    this.url = url;
    client =
        new URLClassLoader(
            jars.stream().map(PhoenixSampleStorage::located).toArray(URL[]::new),
            ClassLoader.getPlatformClassLoader());
  }

  private static URL located(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private long with(Work work) {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(client);
    try (Connection connection = connect()) {
      return work.on(connection);
    } catch (SQLException | IllegalStateException e) {
      throw new StoreException(
          MetricPhrase.PHOENIX_FAILED.text(
              String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
          e);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new StoreException(MetricPhrase.PHOENIX_CLIENT_INCOMPLETE.text(e), e);
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  private synchronized Connection connect() throws SQLException, ReflectiveOperationException {
    Driver known =
        driver != null
            ? driver
            : client
                .loadClass("org.apache.phoenix.jdbc.PhoenixDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
    Connection connection =
        Optional.ofNullable(known.connect(url, new Properties()))
            .orElseThrow(
                () ->
                    new StoreException(
                        MetricPhrase.PHOENIX_FAILED.text(MetricPhrase.NOT_A_PHOENIX_URL), null));
    for (String table : driver == null ? TABLES : List.<String>of()) {
      execute(connection, "CREATE TABLE IF NOT EXISTS " + table);
    }
    for (String column : driver == null ? FORMAT_5_COLUMNS : List.<String>of()) {
      execute(connection, "ALTER TABLE daybreak_rollup ADD IF NOT EXISTS " + column);
    }
    driver = known;
    return connection;
  }

  /** Auto-commit lets Phoenix run the statement on its servers where possible. */
  private static long execute(Connection connection, String sql) throws SQLException {
    connection.setAutoCommit(true);
    return SqlStatements.execute(connection, sql);
  }

  long execute(String sql) {
    return with(connection -> execute(connection, sql));
  }

  private void upsert(String table, int columns, Consumer<Consumer<List<Number>>> rows) {
    with(
        connection -> {
          connection.setAutoCommit(false);
          AtomicLong count = new AtomicLong();
          try (PreparedStatement statement =
              connection.prepareStatement(
                  "UPSERT INTO "
                      + table
                      + " VALUES ("
                      + String.join(", ", Collections.nCopies(columns, "?"))
                      + ")")) {
            rows.accept(
                values -> {
                  try {
                    SqlStatements.bind(statement, values);
                    statement.executeUpdate();
                    if (count.incrementAndGet() % ROWS_A_COMMIT == 0) {
                      connection.commit();
                    }
                  } catch (SQLException e) {
                    throw new IllegalStateException(e.getMessage(), e);
                  }
                });
          }
          connection.commit();
          return count.get();
        });
  }

  @Override
  public void registerSeries(Handle handle, Map<Integer, Integer> clusters) {
    upsert(
        "daybreak_member",
        2,
        row -> clusters.forEach((id, cluster) -> row.accept(List.of(id, cluster))));
  }

  @Override
  public void addSamples(Handle handle, SampleSupplier samples) {
    upsert(
        "daybreak_sample",
        4,
        row ->
            samples.giveTo(
                (series, at, value) ->
                    row.accept(
                        List.of(
                            (int) (at / MINUTE_MILLIS),
                            series,
                            (int) (at % MINUTE_MILLIS),
                            value))));
  }

  @Override
  public void addRows(Handle handle, Precision precision, List<RollUpRow> rows) {
    upsert(
        "daybreak_rollup (lvl, " + RollUpColumns.ALL + ")",
        13,
        row -> rows.forEach(line -> row.accept(RollUpColumns.values(precision, line))));
  }

  @Override
  public long rollUp(Handle handle, Window window) {
    int level = window.precision().level();
    String rows =
        window.precision() == Precision.MINUTES
            ? "whole, "
                + RollUpColumns.folded("1")
                + " FROM daybreak_rollup JOIN daybreak_member ON id = series WHERE "
                + within(level, window.since(), window.until())
                + " GROUP BY whole"
            : "series, "
                + RollUpColumns.folded("SUM(parts)")
                + " FROM daybreak_rollup WHERE "
                + within(level - 1, window.since(), window.until())
                + " GROUP BY series";
    return execute(
        "UPSERT INTO daybreak_rollup (lvl, since, series, "
            + RollUpColumns.SUMS
            + ") SELECT "
            + level
            + ", "
            + window.since()
            + ", "
            + rows);
  }

  private static String within(int level, long from, long until) {
    return "lvl = " + level + " AND since >= " + from + " AND since < " + until;
  }

  private static String minutes(long from, long until) {
    return "slot BETWEEN "
        + from / MINUTE_MILLIS
        + " AND "
        + Math.min(Integer.MAX_VALUE - 1, (until - 1) / MINUTE_MILLIS);
  }

  private void select(
      String sql, @Nullable List<Integer> series, String order, SqlStatements.RowConsumer taker) {
    if (series == null || !series.isEmpty()) {
      with(
          connection -> {
            SqlStatements.among("series", series)
                .forEach(some -> SqlStatements.select(connection, sql + some + order, taker));
            return 0;
          });
    }
  }

  @Override
  public void samples(
      Handle handle, long from, long until, @Nullable List<Integer> series, SampleConsumer taker) {
    select(
        "SELECT slot, millis, series, amount FROM daybreak_sample WHERE " + minutes(from, until),
        series,
        " ORDER BY slot, series, millis",
        row -> {
          long at = row.getLong(1) * MINUTE_MILLIS + row.getInt(2);
          if (from <= at && at < until) {
            taker.take(row.getInt(3), at, row.getDouble(4));
          }
        });
  }

  @Override
  public void rows(
      Handle handle,
      Precision precision,
      long from,
      long until,
      @Nullable List<Integer> series,
      Consumer<RollUpRow> taker) {
    select(
        "SELECT "
            + RollUpColumns.ALL
            + " FROM daybreak_rollup WHERE "
            + within(precision.level(), from, until),
        series,
        "",
        row -> taker.accept(RollUpColumns.read(row)));
  }

  @Override
  public void delete(Handle handle, Window window) {
    execute(
        "DELETE FROM daybreak_rollup WHERE "
            + within(window.precision().level(), window.since(), window.until()));
    if (window.precision() == Precision.SECONDS) {
      execute("DELETE FROM daybreak_sample WHERE " + minutes(window.since(), window.until()));
    }
  }
}
