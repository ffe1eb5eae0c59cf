package dev.daybreak.sources.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Lists task instances. Airflow 2 returns them in no order, so its pages overlap and leave rows
 * out. It has no cap on the size of that one page, though, so each list is read in one request and
 * counted against {@code total_entries}.
 */
record InstanceLister(AirflowApi api, Omissions omissions) {
  private static final int LARGEST_PAGE = 2000;
  private static final int MOST_ROUNDS = 8;
  private static final String FIELD = "task_instances";

  /** Reads the instances of a DAG, or of all DAGs for {@code ~}, that have changed since a time. */
  void changedSince(
      String dag, long since, long now, Collection<String> changedRuns, Consumer<JsonNode> reader) {
    String path = "/dags/" + dag + "/dagRuns/~/taskInstances?updated_at_gte=";
    if (!api.second()) {
      api.forEach(path + time(since) + "&order_by=id", FIELD, reader);
      return;
    }
    if (!readSpan(path, since, now, true, reader)) {
      // Something in between has capped the page after all. A single run is more likely to fit in
      // one.
      changedRuns.forEach(run -> ofRun(run, reader));
    }
  }

  /**
   * Halves the span until each part fits in a page. The last part has no end, since Airflow's clock
   * may be ahead.
   */
  private boolean readSpan(
      String path, long from, long to, boolean last, Consumer<JsonNode> reader) {
    String span = path + time(from) + (last ? "" : "&updated_at_lte=" + time(to));
    JsonNode page = page(span, LARGEST_PAGE, 0);
    int total = page.path("total_entries").asInt();
    if (total > page.path(FIELD).size()
        && page.path(FIELD).size() >= LARGEST_PAGE
        && to - from > 1) {
      long middle = from + (to - from) / 2;
      boolean earlier = readSpan(path, from, middle, false, reader);
      return readSpan(path, middle, to, last, reader) && earlier;
    }
    page.path(FIELD).forEach(reader);
    return page.path(FIELD).size() >= total;
  }

  void ofRun(String run, Consumer<JsonNode> reader) {
    if (!api.second()) {
      api.forEach(run + "/taskInstances?order_by=id", FIELD, reader);
      return;
    }
    Set<String> seen = new HashSet<>();
    int total = 1;
    for (int round = 0; round < MOST_ROUNDS && seen.size() < total; round++) {
      for (int offset = 0, size = 1; offset < total && size > 0; offset += size) {
        JsonNode page = page(run + "/taskInstances?", Math.max(LARGEST_PAGE, total), offset);
        total = page.path("total_entries").asInt();
        size = page.path(FIELD).size();
        Json.items(page.path(FIELD))
            .filter(one -> seen.add(one.path("task_id") + " " + one.path("map_index")))
            .forEach(reader);
      }
    }
    if (seen.size() < total) {
      omissions.add(SourcePhrase.INSTANCES_MISSING.text(seen.size(), total, run));
    }
  }

  private JsonNode page(String path, int limit, int offset) {
    JsonNode page = api.get(path + "&limit=" + limit + "&offset=" + offset);
    if (!page.path(FIELD).isArray()) {
      throw new SourceException(SourcePhrase.REPLY_LACKS.text(FIELD));
    }
    return page;
  }

  static String time(long instant) {
    return HttpTransport.encode(Instant.ofEpochSecond(instant).toString());
  }
}
