package dev.daybreak.engines.flink;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.http.RestClient;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The requests that Daybreak makes to Flink's REST API. */
final class FlinkApi {
  private static final int REQUESTS_PER_MINUTE = 60_000;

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

  /** All that the cluster remembers, by name. */
  List<JsonNode> jobs() {
    JsonNode jobs = get("/jobs/overview").path("jobs");
    if (!jobs.isArray()) {
      throw new SourceException(DiagnosisPhrase.NOT_FLINK_REST_API.text());
    }
    return Json.items(jobs)
        .sorted(
            Comparator.comparing(job -> job.path("name").asText() + " " + job.path("jid").asText()))
        .toList();
  }

  static boolean hasEnded(JsonNode job) {
    return job.path("state").asText().matches("FINISHED|FAILED|CANCELED");
  }

  static String path(JsonNode job) {
    return "/jobs/" + HttpTransport.encode(job.path("jid").asText());
  }
}
