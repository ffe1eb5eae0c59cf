package dev.daybreak.store;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.store.DeliveryStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Deliveries and channels' errors in SQL. */
record SqlDeliveryStore(Database database) implements DeliveryStore {
  @Override
  public void save(List<Delivery> deliveries) {
    database.batch(
        """
        INSERT INTO delivery VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (event, channel, person, round) DO UPDATE SET progress = excluded.progress,
          tries = excluded.tries, next_try = excluded.next_try, error = excluded.error,
          receipt = excluded.receipt, sent = excluded.sent, outcome = excluded.outcome
        """,
        deliveries,
        (rows, one) ->
            rows.add(
                one.posted().id(),
                one.channel(),
                one.person(),
                one.round(),
                one.progress().name(),
                one.summary() ? 1 : 0,
                one.tries(),
                one.nextTry(),
                StoredJson.of(one.error()),
                one.receipt().id(),
                one.receipt().at(),
                one.receipt().outcome().name()));
  }

  @Override
  public List<Delivery> pending() {
    return select("progress = 'PENDING' ORDER BY serial, round");
  }

  @Override
  public List<Delivery> awaited(String channel) {
    return select("outcome = 'AWAITED' AND channel = ? ORDER BY serial, round", channel);
  }

  @Override
  public List<Delivery> of(String incident) {
    return select("incident = ? ORDER BY serial, round, channel", incident);
  }

  private List<Delivery> select(String where, Object... values) {
    return database.list(
        SqlDeliveryStore::delivery,
        "SELECT * FROM delivery JOIN event ON event.id = delivery.event WHERE " + where,
        values);
  }

  private static Delivery delivery(ResultSet row) throws SQLException {
    return new Delivery(
        SqlEventStore.event(row),
        row.getString("channel"),
        row.getString("person"),
        row.getInt("round"),
        Delivery.Progress.valueOf(row.getString("progress")),
        row.getInt("summary") == 1,
        row.getInt("tries"),
        row.getLong("next_try"),
        StoredJson.text(row.getString("error")),
        new DeliveryReceipt(
            row.getString("receipt"),
            row.getLong("sent"),
            DeliveryReceipt.DeliveryOutcome.valueOf(row.getString("outcome"))));
  }

  @Override
  public Map<String, Text> channelErrors() {
    return database
        .list(
            row -> Map.entry(row.getString("channel"), StoredJson.text(row.getString("error"))),
            "SELECT * FROM channel_error")
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public void saveChannelError(String channel, Text error) {
    database.write(
        handle -> {
          handle.execute("DELETE FROM channel_error WHERE channel = ?", channel);
          if (!error.isEmpty()) {
            handle.execute(
                "INSERT INTO channel_error VALUES (?, ?)", channel, StoredJson.of(error));
          }
        });
  }
}
