package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.store.Batch;
import dev.daybreak.core.store.CallStore;
import dev.daybreak.core.store.CommandStore;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.OutcomeStore;
import dev.daybreak.core.store.Paper;
import dev.daybreak.core.text.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Decisions and the outbox in SQL. */
public final class SqlNightStore implements NightStore {
  private static final String LEDGER = "ledger";
  private static final String DECIDED = "decided";
  private static final String DELIVERIES =
      "SELECT * FROM delivery JOIN event ON event.id = delivery.event WHERE ";

  private final Database database;

  public SqlNightStore(Database database) {
    this.database = database;
  }

  @Override
  public CallStore calls() {
    return new SqlCallStore(database);
  }

  @Override
  public CommandStore commands() {
    return new SqlCommandStore(database);
  }

  @Override
  public OutcomeStore outcomes() {
    return new SqlOutcomeStore(database, this);
  }

  @Override
  public void commit(long at, Ledger ledger, Batch batch, List<Kept> forecasts) {
    String body = Bodies.of(ledger);
    database.write(
        handle -> {
          note(handle, LEDGER, body);
          note(handle, DECIDED, Long.toString(at));
          file(handle, batch);
          Batches.run(
              handle,
              "INSERT INTO forecast VALUES (?, ?, ?, ?, ?) ON CONFLICT (KEY(deadline), due, given) DO UPDATE SET body = excluded.body, paging_zh = excluded.paging_zh",
              forecasts,
              (rows, one) ->
                  rows.add(
                      one.occurrence().deadline(),
                      one.occurrence().due(),
                      one.at(),
                      Bodies.MAPPER.valueToTree(one.shape()).toString(),
                      one.paging().zh()));
        });
  }

  @Override
  public Ledger ledger() {
    String body = note(LEDGER);
    return body == null ? Ledger.EMPTY : Bodies.ledger(Bodies.parse(body));
  }

  @Override
  public long decidedAt() {
    String at = note(DECIDED);
    return at == null ? NONE : Long.parseLong(at);
  }

  @Override
  public List<Delivery> pending() {
    return deliveriesWhere("progress = 'PENDING' ORDER BY serial, round");
  }

  @Override
  public List<Delivery> awaited(String channel) {
    return deliveriesWhere("outcome = 'AWAITED' AND channel = ? ORDER BY serial, round", channel);
  }

  @Override
  public List<Delivery> deliveries(String incident) {
    return deliveriesWhere("incident = ? ORDER BY serial, round, channel", incident);
  }

  private List<Delivery> deliveriesWhere(String condition, Object... values) {
    return database.read(
        handle ->
            handle
                .select(DELIVERIES + condition, values)
                .map((row, context) -> delivery(row))
                .list());
  }

  @Override
  public @Nullable Posted event(String id) {
    return database
        .read(
            handle ->
                handle
                    .select("SELECT * FROM event WHERE id = ?", id)
                    .map((row, context) -> posted(row))
                    .findOne())
        .orElse(null);
  }

  @Override
  public @Nullable Paper paper(String kind, String id) {
    return select("kind = ? AND KEY(id) = KEY(?)", kind, id).stream().findFirst().orElse(null);
  }

  @Override
  public List<Paper> open(String kind) {
    return select("kind = ? AND open = 1", kind);
  }

  @Override
  public List<Paper> papers(String kind, long from, long until) {
    return select("kind = ? AND dated >= ? AND dated < ?", kind, from, until);
  }

  private List<Paper> select(String where, Object... values) {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM paper WHERE " + where + " ORDER BY dated, id", values)
                .map(
                    (row, context) ->
                        new Paper(
                            row.getString("kind"),
                            row.getString("id"),
                            row.getLong("dated"),
                            row.getInt("open") == 1,
                            Bodies.MAPPER.convertValue(
                                Bodies.parse(row.getString("body")),
                                new TypeReference<Map<String, String>>() {})))
                .list());
  }

  @Override
  public boolean claim(String kind, String id, long now) {
    AtomicBoolean first = new AtomicBoolean();
    database.write(
        handle ->
            first.set(
                handle.execute(
                        "INSERT INTO paper VALUES (?, ?, ?, 0, '{}') ON CONFLICT DO NOTHING",
                        kind,
                        id,
                        now)
                    == 1));
    return first.get();
  }

  private static Delivery delivery(ResultSet row) throws SQLException {
    return new Delivery(
        posted(row),
        row.getString("channel"),
        row.getString("person"),
        row.getInt("round"),
        Delivery.Progress.valueOf(row.getString("progress")),
        row.getInt("summary") == 1,
        row.getInt("tries"),
        row.getLong("next_try"),
        row.getString("error"),
        new Receipt(
            row.getString("receipt"),
            row.getLong("sent"),
            Receipt.Outcome.valueOf(row.getString("outcome"))));
  }

  private static Posted posted(ResultSet row) throws SQLException {
    JsonNode body = Bodies.parse(row.getString("body"));
    return Bodies.posted(
        row.getString("id"),
        Bodies.event(row.getString("type"), row.getLong("told"), row.getString("incident"), body),
        body);
  }

  @Override
  public void file(Batch batch) {
    if (!batch.isEmpty()) {
      database.write(handle -> file(handle, batch));
    }
  }

  private static void file(Handle handle, Batch batch) {
    Batches.run(
        handle,
        "INSERT INTO event (id, told, type, incident, body) VALUES (?, ?, ?, ?, ?)",
        batch.events,
        (rows, one) ->
            rows.add(
                one.id(),
                one.event().at(),
                one.event().type().name(),
                one.event().incident(),
                Bodies.of(one)));
    Batches.run(
        handle,
        """
        INSERT INTO delivery VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (event, channel, person, round) DO UPDATE
        SET progress = excluded.progress, tries = excluded.tries, next_try = excluded.next_try, error = excluded.error,
          receipt = excluded.receipt, sent = excluded.sent, outcome = excluded.outcome
        """,
        batch.deliveries,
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
                one.error(),
                one.receipt().id(),
                one.receipt().at(),
                one.receipt().outcome().name()));
    SqlCallStore.save(handle, batch.calls);
    SqlOutcomeStore.save(handle, batch.waivers);
    Batches.run(
        handle,
        "INSERT INTO paper VALUES (?, ?, ?, ?, ?) ON CONFLICT (kind, KEY(id)) DO UPDATE SET dated = excluded.dated, open = excluded.open, body = excluded.body",
        batch.papers,
        (rows, one) ->
            rows.add(
                one.kind(),
                one.id(),
                one.at(),
                one.open() ? 1 : 0,
                Bodies.MAPPER.valueToTree(one.fields()).toString()));
  }

  @Override
  public boolean resolved(String incident) {
    return database
        .read(
            handle ->
                handle
                    .select(
                        "SELECT 1 FROM event WHERE incident = ? AND type = 'RESOLVED'", incident)
                    .mapTo(int.class)
                    .findFirst())
        .isPresent();
  }

  @Override
  public List<Posted> events(String incident, int limit) {
    return database.read(
        handle ->
            (incident.isEmpty()
                    ? handle.select("SELECT * FROM event ORDER BY serial DESC LIMIT ?", limit)
                    : handle.select(
                        "SELECT * FROM event WHERE incident = ? ORDER BY serial DESC LIMIT ?",
                        incident,
                        limit))
                .map((row, context) -> posted(row))
                .list());
  }

  @Override
  public List<Kept> forecasts(String deadline, long firstDue, long lastDue) {
    return kept("KEY(deadline) = KEY(?) AND due BETWEEN ? AND ?", deadline, firstDue, lastDue);
  }

  @Override
  public List<Kept> hourlyForecasts(long firstDue) {
    return kept(
        "due >= ? AND due - given BETWEEN 3600 AND 14699 AND (due - given) % 3600 < 300", firstDue);
  }

  private List<Kept> kept(String where, Object... values) {
    return database.read(
        handle ->
            handle
                .select("SELECT * FROM forecast WHERE " + where + " ORDER BY due, given", values)
                .map(
                    (row, context) -> {
                      JsonNode body = Bodies.parse(row.getString("body"));
                      return new Kept(
                          new Occurrence.Key(row.getString("deadline"), row.getLong("due")),
                          row.getLong("given"),
                          Bodies.MAPPER.convertValue(
                              body, new TypeReference<Map<String, @Nullable Object>>() {}),
                          new Text(body.path("paging").asText(), row.getString("paging_zh")));
                    })
                .list());
  }

  @Override
  public List<Posted> pages(long since) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT * FROM event WHERE told >= ? AND type IN ('PAGE', 'JOINED') ORDER BY serial",
                    since)
                .map((row, context) -> posted(row))
                .list());
  }

  @Override
  public @Nullable String note(String key) {
    return database
        .read(
            handle ->
                handle
                    .select("SELECT body FROM note WHERE KEY(name) = KEY(?)", key)
                    .mapTo(String.class)
                    .findOne())
        .orElse(null);
  }

  @Override
  public void note(String key, String value) {
    database.write(handle -> note(handle, key, value));
  }

  private static void note(Handle handle, String key, String value) {
    handle.execute(
        "INSERT INTO note VALUES (?, ?) ON CONFLICT (KEY(name)) DO UPDATE SET body = excluded.body",
        key,
        value);
  }

  @Override
  public void prune(long before) {
    database.write(
        handle -> {
          Stream.of(
                  "forecast WHERE due < ?",
                  "outcome WHERE due < ?",
                  "waiver WHERE due < ?",
                  "command WHERE heard < ?",
                  "page_call WHERE made < ? AND stage = 'OVER'")
              .forEach(rows -> handle.execute("DELETE FROM " + rows, before));
          handle.execute("DELETE FROM paper WHERE dated < ? AND open = 0", before);
          handle.execute(
              "DELETE FROM event WHERE told < ? AND id NOT IN (SELECT event FROM delivery WHERE progress = 'PENDING')",
              before);
        });
  }

  @Override
  public void exclusively(Runnable work) {
    database.exclusively("nights", work);
  }
}
