package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table of raw samples. A commit adds one block for each window and shard that it touches, and
 * a roll-up merges them. The caller must hold the window's lock to change it.
 */
record SampleBlockTable(Connection connection) {
  private static final long WINDOW = Precision.MINUTES.millis();
  private static final String SELECT = "SELECT since, shard, samples FROM sample_block WHERE ";
  private static final String IN_ORDER = " ORDER BY since, shard, serial";

  void add(SampleStorage.SampleSupplier samples) {
    Map<Long, SampleBlock> blocks = new LinkedHashMap<>();
    samples.giveTo(
        (series, at, value) ->
            blocks
                .computeIfAbsent(
                    ((at / WINDOW) << Integer.SIZE) | (series / SampleBlock.SERIES),
                    same -> new SampleBlock(at - at % WINDOW, series / SampleBlock.SERIES))
                .add(series, at, value));
    insert(blocks.values());
  }

  private void insert(Collection<SampleBlock> blocks) {
    SqlStatements.batch(
        connection,
        "INSERT INTO sample_block SELECT ?, ?, coalesce(max(serial), 0) + 1, ? FROM sample_block WHERE since = ? AND shard = ?",
        blocks,
        block -> List.of(block.since, block.shard, block.encode(), block.since, block.shard));
  }

  /** Leaves one block for each shard of a window. */
  void merge(long since) {
    List<Integer> shards = new ArrayList<>();
    SqlStatements.select(
        connection,
        "SELECT shard FROM sample_block WHERE since = "
            + since
            + " GROUP BY shard HAVING count(*) > 1",
        row -> shards.add(row.getInt(1)));
    for (int shard : shards) {
      String own = "since = " + since + " AND shard = " + shard;
      SampleBlock whole = new SampleBlock(since, shard);
      SqlStatements.select(
          connection, SELECT + own + IN_ORDER, row -> whole.decode(row.getBytes(3)));
      SqlStatements.execute(connection, "DELETE FROM sample_block WHERE " + own);
      insert(List.of(whole));
    }
  }

  void read(
      long from, long until, @Nullable List<Integer> series, SampleStorage.SampleConsumer taker) {
    Set<Integer> wanted = series == null ? null : new HashSet<>(series);
    SampleStorage.SampleConsumer filtered =
        (id, at, value) -> {
          if (from <= at && at < until && (wanted == null || wanted.contains(id))) {
            taker.take(id, at, value);
          }
        };
    // Naming each window lets the database look a shard up, instead of reading them all.
    String windows =
        "since IN (SELECT since FROM span WHERE level = 0 AND since > "
            + (from - WINDOW)
            + " AND since < "
            + until
            + ")";
    Deque<SampleBlock> open = new ArrayDeque<>();
    for (String shards :
        SqlStatements.among(
            "shard",
            series == null
                ? null
                : series.stream().map(id -> id / SampleBlock.SERIES).distinct().toList())) {
      SqlStatements.select(
          connection,
          SELECT + windows + shards + IN_ORDER,
          row -> {
            if (!open.isEmpty()
                && (open.element().since != row.getLong(1)
                    || open.element().shard != row.getInt(2))) {
              open.remove().giveTo(filtered);
            }
            if (open.isEmpty()) {
              open.add(new SampleBlock(row.getLong(1), row.getInt(2)));
            }
            open.element().decode(row.getBytes(3));
          });
    }
    open.forEach(block -> block.giveTo(filtered));
  }
}
