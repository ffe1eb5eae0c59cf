package dev.daybreak.sources.dolphinscheduler;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.RestClient;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.sources.common.TokenSupply;
import dev.daybreak.watch.port.source.SourceException;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Calls DolphinScheduler's API. Callers use the names of 3.1; from 3.3 on, every "process" in a
 * path or a field is "workflow".
 */
final class DolphinApi {
  private static final int PAGE = 1000;

  private final RestClient rest;
  private final TokenSupply token;
  private final String root;
  private boolean renamed;

  DolphinApi(SchedulerAccess access) {
    rest = new RestClient(access.url(), access.connection(), access.requestsPerMinute());
    token = access.credentials().secret();
    root = rest.base().endsWith("/dolphinscheduler") ? "" : "/dolphinscheduler";
  }

  String link(long project, long workflow) {
    return rest.base() + root + "/ui/projects/" + project + "/workflow/definitions/" + workflow;
  }

  static JsonNode field(JsonNode object, String name) {
    return object.has(name)
        ? object.path(name)
        : object.path(name.replace("process", "workflow").replace("Process", "Workflow"));
  }

  JsonNode get(String path) {
    return data(call(path, null), path);
  }

  JsonNode post(String path) {
    return data(call(path, ""), path);
  }

  /** A missing node if the scheduler says that there is no such thing. */
  JsonNode find(String path) {
    RestClient.RestReply reply = call(path, null);
    return reply.ok() && reply.json().path("code").asInt() != 0
        ? Json.MAPPER.missingNode()
        : data(reply, path);
  }

  /** The path must have a query. */
  void forEach(String path, Consumer<JsonNode> reader) {
    int read = 0;
    for (int page = 1; ; page++) {
      JsonNode data = get(path + "&pageSize=" + PAGE + "&pageNo=" + page);
      data.path("totalList").forEach(reader);
      read += data.path("totalList").size();
      if (data.path("totalList").isEmpty() || read >= data.path("total").asInt()) {
        return;
      }
    }
  }

  private RestClient.RestReply call(String path, @Nullable String body) {
    RestClient.RestReply reply = rest.call(root + spelt(path), headers(), body);
    if (reply.status() == 401) {
      token.expire();
      reply = rest.call(root + spelt(path), headers(), body);
    }
    if ((reply.status() == 404 || reply.status() == 405) && path.contains("/process-")) {
      renamed = !renamed;
      return rest.call(root + spelt(path), headers(), body);
    }
    return reply;
  }

  /**
   * A read must come first, because only reads detect whether the server says "process" or
   * "workflow".
   */
  void write(String path, String form) {
    data(rest.once("POST", root + path, headers(), form), path);
  }

  String spelt(String words) {
    return renamed ? words.replace("process", "workflow") : words;
  }

  /** Errors come with HTTP 200 too. */
  private static JsonNode data(RestClient.RestReply reply, String path) {
    String what = path.replaceFirst("\\?.*", "");
    if (!reply.ok()) {
      throw new SourceException(
          SourcePhrase.ANSWERED_HTTP_FOR.text(
              reply.status(),
              what,
              reply.status() == 401 ? SourcePhrase.CHECK_TOKEN_EXPIRY.text() : ""));
    }
    JsonNode envelope = reply.json();
    if (envelope.path("code").asInt(-1) != 0) {
      throw new SourceException(
          SourcePhrase.REFUSED_CODE.text(
              what, envelope.path("code").asText(), Text.quote(envelope.path("msg").asText())));
    }
    return envelope.path("data");
  }

  private Map<String, String> headers() {
    return Map.of("token", token.get(), "Content-Type", "application/x-www-form-urlencoded");
  }

  /** The end of a task instance's log, or an empty string. */
  String log(long row) {
    String reply = rest.tail(root + "/log/download-log?taskInstanceId=" + row, headers());
    return reply.startsWith("{\"code\"") ? "" : reply;
  }

  String runLink(long project, long instance) {
    return rest.base() + root + "/ui/projects/" + project + "/workflow/instances/" + instance;
  }
}
