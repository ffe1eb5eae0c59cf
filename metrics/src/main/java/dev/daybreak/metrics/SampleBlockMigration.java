package dev.daybreak.metrics;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;

/**
 * Moves the metrics from format 1 to format 5: raw samples go into blocks, and roll-ups gain
 * increases, which are unknown for the rows that exist.
 */
public final class SampleBlockMigration implements JavaMigration {
  private static final long MINUTE_MILLIS = 60_000;

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion("5");
  }

  @Override
  public String getDescription() {
    return "sample blocks and increases";
  }

  @Override
  public Integer getChecksum() {
    return 5;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }

  @Override
  public void migrate(Context context) {
    Connection connection = context.getConnection();
    SqlStatements.execute(
        connection,
        "CREATE TABLE sample_block (since BIGINT NOT NULL, shard INTEGER NOT NULL, serial INTEGER NOT NULL, samples BYTEA NOT NULL, PRIMARY KEY (since, shard, serial))");
    for (String column :
        List.of(
            "increase DOUBLE PRECISION",
            "rates DOUBLE PRECISION",
            "latest_at BIGINT",
            "latest DOUBLE PRECISION")) {
      SqlStatements.execute(connection, "ALTER TABLE rollup ADD COLUMN " + column);
    }
    List<Long> windows = new ArrayList<>();
    SqlStatements.select(
        connection,
        "SELECT since FROM span WHERE level = 0",
        row -> windows.add(row.getLong(1) / MINUTE_MILLIS));
    SampleBlockTable blocks = new SampleBlockTable(connection);
    for (long minute : windows) {
      blocks.add(
          taker ->
              SqlStatements.select(
                  connection,
                  "SELECT series, minute, millis, value FROM sample WHERE minute BETWEEN "
                      + minute
                      + " AND "
                      + (minute + 4),
                  row ->
                      taker.take(
                          row.getInt(1),
                          row.getLong(2) * MINUTE_MILLIS + row.getInt(3),
                          row.getDouble(4))));
    }
    SqlStatements.execute(connection, "DROP TABLE sample");
  }
}
