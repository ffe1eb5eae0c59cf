package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.store.Batches;
import dev.daybreak.store.Database;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Gives each series a numeric id. Live series are cached in memory for the writer, which is one
 * thread at a time.
 */
final class SeriesCatalog {
  static final int MOST_LIVE = 1_000_000;
  private static final long SEEN_EVERY = Precision.HOURS.millis();
  private static final String COLUMNS =
      "SELECT id, cluster, name, labels, app, instance, host, type, units, began, seen FROM series WHERE ";

  /** A live series. */
  static final class CatalogEntry {
    final int id;
    long began;
    long seen;

    CatalogEntry(int id, long began, long seen) {
      this.id = id;
      this.began = began;
      this.seen = seen;
    }
  }

  private final Database database;
  private final SampleStorage sampleStorage;
  private final int mostLive;
  private final Map<SeriesKey, CatalogEntry> live = new ConcurrentHashMap<>();

  SeriesCatalog(Database database, SampleStorage sampleStorage, int mostLive, long now) {
    this.database = database;
    this.sampleStorage = sampleStorage;
    this.mostLive = mostLive;
    database.read(
        handle ->
            handle
                .select(COLUMNS + "cluster > 0 AND seen > ?", now - Precision.DAYS.millis())
                .map((row, context) -> known(row))
                .forEachWithCount(
                    one ->
                        live.put(
                            shared(one.key()),
                            new CatalogEntry(one.id(), one.began(), one.seen()))));
  }

  /** Interns a key's strings to save memory, since many series share them. */
  private static SeriesKey shared(SeriesKey key) {
    return new SeriesKey(
        key.name().intern(),
        key.labels().intern(),
        key.app().intern(),
        key.instance().intern(),
        key.host().intern());
  }

  private static KnownSeries known(ResultSet row) throws SQLException {
    return new KnownSeries(
        row.getInt(1),
        row.getInt(2),
        new SeriesKey(
            row.getString(3),
            row.getString(4),
            row.getString(5),
            row.getString(6),
            row.getString(7)),
        row.getString(8),
        row.getString(9),
        row.getLong(10),
        row.getLong(11));
  }

  int live() {
    return live.size();
  }

  /** The entry of a live series, or null. */
  @Nullable CatalogEntry entry(SeriesKey key) {
    return live.get(key);
  }

  /**
   * Registers series that are not in memory, up to the limit on live series. The map's values are
   * their first sample times.
   */
  void admit(Map<Samples.SeriesSamples, Long> unknownSeries) {
    Map<SeriesKey, CatalogEntry> admitted = new HashMap<>();
    database.write(
        handle -> {
          // This update changes nothing but locks a row, so that servers sharing a database assign
          // ids one at a time.
          handle.execute("UPDATE checkpoint SET reached = reached WHERE level = 0");
          try (Registrar registrar = new Registrar(handle)) {
            for (Map.Entry<Samples.SeriesSamples, Long> one : unknownSeries.entrySet()) {
              if (live.size() + admitted.size() < mostLive
                  && !admitted.containsKey(one.getKey().key())
                  && !live.containsKey(one.getKey().key())) {
                admitted.put(
                    shared(one.getKey().key()), registrar.member(one.getKey(), one.getValue()));
              }
            }
            sampleStorage.registerSeries(handle, registrar.clusters);
          } catch (SQLException e) {
            throw new IllegalStateException("the series could not be stored: " + e.getMessage(), e);
          }
        });
    live.putAll(admitted);
  }

  /** Finds or adds series, within one transaction. */
  private static final class Registrar implements AutoCloseable {
    final Map<Integer, Integer> clusters = new HashMap<>();
    private final PreparedStatement select;
    private final PreparedStatement insert;
    private int last;

    Registrar(Handle handle) throws SQLException {
      last = handle.select("SELECT coalesce(max(id), 0) FROM series").mapTo(int.class).one();
      select = handle.getConnection().prepareStatement(COLUMNS + "hash = ?");
      insert =
          handle
              .getConnection()
              .prepareStatement("INSERT INTO series VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)");
    }

    CatalogEntry member(Samples.SeriesSamples stretch, long began) throws SQLException {
      KnownSeries known = find(stretch.key(), false);
      if (known != null) {
        return new CatalogEntry(known.id(), known.began(), known.seen());
      }
      KnownSeries cluster = find(stretch.key().withoutHost(), true);
      int clusterId =
          cluster != null ? cluster.id() : add(stretch.key().withoutHost(), 0, stretch, began);
      int id = add(stretch.key(), clusterId, stretch, began);
      clusters.put(id, clusterId);
      return new CatalogEntry(id, began, 0);
    }

    /** String's hash is fixed by the language, so it can be stored. */
    private static int hash(SeriesKey key) {
      return String.join("\n", key.name(), key.labels(), key.app(), key.instance(), key.host())
          .hashCode();
    }

    private @Nullable KnownSeries find(SeriesKey key, boolean cluster) throws SQLException {
      select.setInt(1, hash(key));
      try (ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          KnownSeries known = known(rows);
          if (known.key().equals(key) && (known.cluster() == 0) == cluster) {
            return known;
          }
        }
      }
      return null;
    }

    private int add(SeriesKey key, int cluster, Samples.SeriesSamples stretch, long began)
        throws SQLException {
      Object[] values = {
        ++last,
        hash(key),
        cluster,
        key.name(),
        key.labels(),
        key.app(),
        key.instance(),
        key.host(),
        stretch.type(),
        stretch.units(),
        began
      };
      for (int i = 0; i < values.length; i++) {
        insert.setObject(i + 1, values[i]);
      }
      insert.executeUpdate();
      return last;
    }

    @Override
    public void close() throws SQLException {
      select.close();
      insert.close();
    }
  }

  static boolean outdated(CatalogEntry entry, long at) {
    return at >= entry.seen + SEEN_EVERY;
  }

  static void see(Handle handle, Map<CatalogEntry, Long> newest) {
    Batches.run(
        handle,
        "UPDATE series SET seen = ? WHERE id = ? AND seen < ?",
        newest.entrySet(),
        (batch, one) -> batch.add(one.getValue(), one.getKey().id, one.getValue()));
  }

  static void beginEarlier(Handle handle, Map<CatalogEntry, Long> oldest) {
    Batches.run(
        handle,
        "UPDATE series SET began = ? WHERE id = ? AND began > ?",
        oldest.entrySet(),
        (batch, one) -> batch.add(one.getValue(), one.getKey().id, one.getValue()));
  }

  /** Those of some series that have had a sample before an instant. */
  static List<Integer> begunBefore(Handle handle, List<Integer> series, long instant) {
    List<Integer> begun = new ArrayList<>();
    SqlStatements.among("id", series)
        .forEach(
            some ->
                SqlStatements.select(
                    handle.getConnection(),
                    "SELECT id FROM series WHERE began < " + instant + some,
                    row -> begun.add(row.getInt(1))));
    return begun;
  }

  /** A series that has had no sample for a day is no longer live. */
  void retire(long now) {
    live.values().removeIf(entry -> entry.seen < now - Precision.DAYS.millis() - SEEN_EVERY);
  }

  static List<KnownSeries> find(Handle handle, Selector selector) {
    Predicate<SeriesKey> wanted = selector.matcher();
    return handle
        .select(
            COLUMNS + "cluster > 0 AND seen > 0 AND name >= ? AND name < ?",
            selector.prefix(),
            selector.prefix() + Character.toString(Character.MAX_CODE_POINT))
        .map((row, context) -> known(row))
        .filter(one -> wanted.test(one.key()))
        .list();
  }

  static Map<Integer, Integer> clusters(Handle handle, @Nullable List<Integer> series) {
    Map<Integer, Integer> clusters = new HashMap<>();
    SqlStatements.among("id", series)
        .forEach(
            some ->
                SqlStatements.select(
                    handle.getConnection(),
                    "SELECT id, cluster FROM series WHERE cluster > 0" + some,
                    row -> clusters.put(row.getInt(1), row.getInt(2))));
    return clusters;
  }

  /**
   * Deletes the series whose last rows have expired, and the clusters that they leave empty. The
   * row with the highest id stays, so that no id is reused.
   */
  static void forget(Handle handle, long before) {
    String older = " AND id < (SELECT max(id) FROM series)";
    if (handle.execute(
            "DELETE FROM series WHERE cluster > 0 AND seen > 0 AND seen < ?" + older,
            before - SEEN_EVERY)
        > 0) {
      handle.execute(
          "DELETE FROM series WHERE cluster = 0 AND id NOT IN (SELECT cluster FROM series)"
              + older);
    }
  }
}
