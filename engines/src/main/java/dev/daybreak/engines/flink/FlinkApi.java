package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.time.Times;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.http.RestClient;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.net.URI;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The requests that Daybreak makes to Flink's REST API. */
final class FlinkApi {
  private static final int REQUESTS_PER_MINUTE = 60_000;

  /** Flink answers a URL of over 4,000 characters with a misleading 404. */
  private static final int LONGEST_QUERY = 3000;

  private final RestClient rest;

  FlinkApi(URI url, ConnectionOptions options) {
    rest = new RestClient(url, options, REQUESTS_PER_MINUTE);
  }

  /** Returns a missing node on a 404, as for a job that has just ended or has no checkpoints. */
  JsonNode get(String path) {
    RestClient.RestReply reply = rest.call(path, Map.of(), null);
    if (!reply.ok() && reply.status() != 404) {
      throw new SourceException(HttpPhrase.STATUS.text(reply.status()));
    }
    return reply.ok() ? reply.json() : Json.MAPPER.missingNode();
  }

  /** Those that have not ended, by name. */
  List<JsonNode> jobs() {
    JsonNode jobs = get("/jobs/overview").path("jobs");
    if (!jobs.isArray()) {
      throw new SourceException(DiagnosisPhrase.NOT_FLINK_REST_API.text());
    }
    return Json.items(jobs)
        .filter(job -> !job.path("state").asText().matches("FINISHED|FAILED|CANCELED"))
        .sorted(
            Comparator.comparing(job -> job.path("name").asText() + " " + job.path("jid").asText()))
        .toList();
  }

  static String path(JsonNode job) {
    return "/jobs/" + HttpTransport.encode(job.path("jid").asText());
  }

  static String path(JsonNode job, JsonNode vertex) {
    return path(job) + "/vertices/" + HttpTransport.encode(vertex.path("id").asText());
  }

  /**
   * The ids of a vertex's inputs. They are looked up by id, because the plan lists vertices in a
   * different order.
   */
  static List<String> inputs(JsonNode details, JsonNode vertex) {
    return Json.items(details.at("/plan/nodes"))
        .filter(node -> node.path("id").equals(vertex.path("id")))
        .flatMap(node -> Json.items(node.path("inputs")))
        .map(input -> input.path("id").asText())
        .distinct()
        .toList();
  }

  /**
   * The event time, in milliseconds, that every sink has reached; {@link Times#NONE} if one does
   * not say.
   */
  long watermark(JsonNode details) {
    Set<String> feeding =
        Json.items(details.path("vertices"))
            .flatMap(vertex -> inputs(details, vertex).stream())
            .collect(Collectors.toSet());
    return Json.items(details.path("vertices"))
        .filter(vertex -> !feeding.contains(vertex.path("id").asText()))
        .mapToLong(
            sink -> {
              if (inputs(details, sink).isEmpty()) {
                Map<Integer, Double> marks =
                    ofOperators(details, sink, ".*\\.currentOutputWatermark");
                return marks.size() < sink.path("parallelism").asInt()
                    ? NONE
                    : Collections.min(marks.values()).longValue();
              }
              JsonNode marks = get(path(details, sink) + "/watermarks");
              return marks.size() < sink.path("parallelism").asInt()
                  ? NONE
                  : Json.items(marks)
                      .mapToLong(mark -> mark.path("value").asLong(NONE))
                      .min()
                      .orElse(NONE);
            })
        .min()
        .orElse(NONE);
  }

  /** For each subtask, the highest of its chained operators' metrics whose names match. */
  Map<Integer, Double> ofOperators(JsonNode details, JsonNode vertex, String names) {
    List<String> wanted =
        Json.items(get(path(details, vertex) + "/subtasks/metrics"))
            .map(one -> one.path("id").asText())
            .filter(id -> id.matches(names) && !id.contains(","))
            .map(HttpTransport::encode)
            .toList();
    Iterator<String> ids =
        IntStream.range(0, vertex.path("parallelism").asInt())
            .boxed()
            .flatMap(subtask -> wanted.stream().map(id -> subtask + "." + id))
            .iterator();
    Map<Integer, Double> highest = new HashMap<>();
    while (ids.hasNext()) {
      StringJoiner query = new StringJoiner(",");
      while (ids.hasNext() && query.length() < LONGEST_QUERY) {
        query.add(ids.next());
      }
      Json.items(get(path(details, vertex) + "/metrics?get=" + query))
          .forEach(
              one ->
                  highest.merge(
                      Integer.parseInt(one.path("id").asText().split("\\.", -1)[0]),
                      one.path("value").asDouble(),
                      Math::max));
    }
    return highest;
  }
}
