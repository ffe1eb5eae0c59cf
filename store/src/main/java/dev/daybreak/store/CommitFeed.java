package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.watch.port.store.RunStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/**
 * Tells the servers that share a database about each other's commits of runs. Those commits happen
 * one at a time, so their serial numbers have no gaps.
 */
final class CommitFeed {
  private static final int KEPT = 500;

  /**
   * The most items announced for one commit. After a larger commit, the other servers read the
   * store again.
   */
  private static final int MOST_ITEMS = 2000;

  private CommitFeed() {}

  static long newest(Handle handle) {
    return handle.select("SELECT coalesce(max(serial), 0) FROM news").mapTo(long.class).one();
  }

  static long add(Handle handle, List<Attempt> rows, Map<String, String> facts, boolean reshaped) {
    long serial = newest(handle) + 1;
    boolean whole = rows.size() + facts.size() <= MOST_ITEMS;
    ObjectNode json =
        StoredJson.MAPPER
            .createObjectNode()
            .put("reshaped", reshaped)
            .put("whole", whole)
            .putPOJO("facts", whole ? facts : Map.of());
    json.putPOJO(
        "rows",
        rows.stream()
            .filter(any -> whole)
            .map(
                row ->
                    List.of(
                        row.task(),
                        row.cycle().second(),
                        row.cycle().dated(),
                        row.number(),
                        row.part(),
                        row.state(),
                        row.trigger(),
                        row.queued(),
                        row.start(),
                        row.end(),
                        row.observed(),
                        row.fired()))
            .toList());
    handle.execute("INSERT INTO news VALUES (?, ?)", serial, json.toString());
    handle.execute("DELETE FROM news WHERE serial <= ?", serial - KEPT);
    return serial;
  }

  static RunStore.OtherCommits since(Handle handle, long serial) {
    List<Map.Entry<Long, JsonNode>> all =
        handle
            .select("SELECT serial, body FROM news WHERE serial > ? ORDER BY serial", serial)
            .map((row, context) -> Map.entry(row.getLong(1), StoredJson.parse(row.getString(2))))
            .list();
    long reached = all.isEmpty() ? serial : all.get(all.size() - 1).getKey();
    boolean whole =
        reached - serial == all.size()
            && all.stream().allMatch(one -> one.getValue().path("whole").asBoolean());
    Map<String, String> facts = new HashMap<>();
    all.forEach(
        one ->
            one.getValue()
                .path("facts")
                .forEachEntry((name, value) -> facts.put(name, value.asText())));
    return new RunStore.OtherCommits(
        reached,
        all.stream()
            .flatMap(one -> one.getValue().path("rows").valueStream())
            .map(CommitFeed::attempt)
            .toList(),
        whole ? facts : null,
        !whole || all.stream().anyMatch(one -> one.getValue().path("reshaped").asBoolean()));
  }

  private static Attempt attempt(JsonNode row) {
    return new Attempt(
        row.path(0).asText(),
        new Cycle(row.path(1).asLong(), row.path(2).asBoolean()),
        row.path(3).asInt(),
        row.path(4).asText(),
        AttemptState.valueOf(row.path(5).asText()),
        Trigger.valueOf(row.path(6).asText()),
        row.path(7).asLong(),
        row.path(8).asLong(),
        row.path(9).asLong(),
        row.path(10).asLong(),
        row.path(11).asLong(NONE));
  }
}
