package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.watch.port.store.ForecastStore;
import dev.daybreak.watch.port.store.RecordedForecast;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Forecasts in SQL. A time that does not apply is NULL. */
record SqlForecastStore(Database database) implements ForecastStore {
  @Override
  public void save(List<RecordedForecast> forecasts) {
    database.batch(
        """
        INSERT INTO forecast VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (KEY(deadline), due, given) DO UPDATE SET status = excluded.status,
          landed = excluded.landed, p10 = excluded.p10, p50 = excluded.p50, p90 = excluded.p90,
          miss = excluded.miss, culprit = excluded.culprit, act_by = excluded.act_by,
          path = excluded.path, reason = excluded.reason, paging = excluded.paging
        """,
        forecasts,
        SqlForecastStore::bind);
  }

  private static void bind(PreparedBatch rows, RecordedForecast one) {
    Optional<Estimate> estimate = Optional.ofNullable(one.estimate());
    rows.bind(0, one.occurrence().deadline())
        .bind(1, one.occurrence().due())
        .bind(2, one.at())
        .bind(3, one.status().name())
        .bind(4, orNull(one.landed()))
        .bind(5, orNull(estimate.map(Estimate::p10).orElse(NONE)))
        .bind(6, orNull(estimate.map(Estimate::p50).orElse(NONE)))
        .bind(7, orNull(estimate.map(Estimate::p90).orElse(NONE)))
        .bind(8, estimate.map(Estimate::miss).orElse(null))
        .bind(9, one.culprit() == null ? "" : Database.storable(one.culprit()))
        .bind(10, orNull(one.actBy()))
        .bind(11, StoredJson.MAPPER.valueToTree(one.path()).toString())
        .bind(12, Database.storable(one.reason()))
        .bind(13, StoredJson.of(one.paging()))
        .add();
  }

  private static @Nullable Long orNull(long time) {
    return time == NONE ? null : time;
  }

  @Override
  public List<RecordedForecast> of(String deadline, long firstDue, long lastDue) {
    return select("KEY(deadline) = KEY(?) AND due BETWEEN ? AND ?", deadline, firstDue, lastDue);
  }

  @Override
  public List<RecordedForecast> hourly(long firstDue) {
    return select(
        "due >= ? AND due - given BETWEEN 3600 AND 14699 AND (due - given) % 3600 < 300", firstDue);
  }

  private List<RecordedForecast> select(String where, Object... values) {
    return database.list(
        SqlForecastStore::forecast,
        "SELECT * FROM forecast WHERE " + where + " ORDER BY due, given",
        values);
  }

  private static RecordedForecast forecast(ResultSet row) throws SQLException {
    Estimate estimate =
        time(row, "p50") == NONE
            ? null
            : new Estimate(
                time(row, "p10"), time(row, "p50"), time(row, "p90"), row.getDouble("miss"));
    String culprit = row.getString("culprit");
    return new RecordedForecast(
        SqlOutcomeStore.occurrence(row),
        row.getLong("given"),
        Status.valueOf(row.getString("status")),
        time(row, "landed"),
        estimate,
        culprit.isEmpty() ? null : culprit,
        time(row, "act_by"),
        StoredJson.parse(row.getString("path")).valueStream().map(JsonNode::asText).toList(),
        row.getString("reason"),
        StoredJson.text(row.getString("paging")));
  }

  private static long time(ResultSet row, String column) throws SQLException {
    long time = row.getLong(column);
    return row.wasNull() ? NONE : time;
  }
}
