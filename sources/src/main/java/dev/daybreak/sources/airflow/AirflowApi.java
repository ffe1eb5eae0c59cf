package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.time.Times;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.http.RestClient;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.watch.port.source.SourceException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Signs in, finds the API's version, and reads pages. */
final class AirflowApi {
  /** Airflow silently limits a page of results to this many rows. */
  private static final int PAGE = 100;

  /** A row that is retried moves to the end and shifts the rest, so pages overlap by this many. */
  private static final int OVERLAP = 5;

  private final SchedulerAccess access;
  private final RestClient rest;
  private String root = "";
  private String version = "";
  private String authorization = "";
  private long date = NONE;

  AirflowApi(SchedulerAccess access) {
    this.access = access;
    rest = new RestClient(access.url(), access.requestsPerMinute());
  }

  /** The version is asked again after any failure, which may have been an upgrade. */
  void connect() {
    if (!root.isEmpty()) {
      return;
    }
    authorization = "";
    for (String api : List.of("/api/v2", "/api/v1")) {
      RestClient.RestReply reply = rest.call(api + "/version", Map.of(), null);
      if (reply.ok() && reply.text().contains("\"version\"")) {
        root = api;
        version = reply.json().path("version").asText();
        return;
      }
      if (reply.status() >= 500) {
        throw new SourceException(HttpPhrase.STATUS.text(reply.status()));
      }
    }
    throw new SourceException(SourcePhrase.NOT_AIRFLOW.text());
  }

  void disconnect() {
    root = "";
  }

  boolean second() {
    return root.endsWith("1");
  }

  /** Before 2.10, a try is counted when it starts and not when it is scheduled. */
  boolean countsTriesAtStart() {
    return version.matches("2\\.\\d\\..*");
  }

  /** Airflow's own clock time in its last reply, or {@link Times#NONE}. */
  long date() {
    return date;
  }

  String link(String dag, String task) {
    return rest.base()
        + "/dags/"
        + HttpTransport.encode(dag)
        + (second() ? "/grid?task_id=" : "/tasks/")
        + HttpTransport.encode(task);
  }

  static String path(String dag, String run) {
    return "/dags/" + HttpTransport.encode(dag) + "/dagRuns/" + HttpTransport.encode(run);
  }

  JsonNode get(String path) {
    return checked(call(root + path), path).json();
  }

  /** Returns a missing node if the resource does not exist or this account may not read it. */
  JsonNode find(String path) {
    RestClient.RestReply reply = call(path.startsWith("/ui/") ? path : root + path);
    return reply.status() == 403
            || reply.status() == 404
            || (path.startsWith("/ui/") && !reply.ok())
        ? Json.MAPPER.missingNode()
        : checked(reply, path).json();
  }

  JsonNode write(String method, String path, Object body) {
    authorization = authorization.isEmpty() ? signIn() : authorization;
    Map<String, String> headers = new HashMap<>(Map.of("Content-Type", "application/json"));
    if (!authorization.isEmpty()) {
      headers.put("Authorization", authorization);
    }
    RestClient.RestReply reply = rest.once(method, root + path, headers, Json.text(body));
    if (!reply.ok()) {
      throw new SourceException(
          SourcePhrase.ANSWERED_HTTP.text(
              reply.status(), reply.status() == 403 ? SourcePhrase.STEER_ROLE_HINT.text() : ""));
    }
    return reply.json();
  }

  /** Returns the reply's body, or an empty string if Airflow answers with an error. */
  String text(String path) {
    RestClient.RestReply reply = call(root + path);
    return reply.ok() ? reply.text() : "";
  }

  /** The path must have a query. */
  void forEach(String path, String field, Consumer<JsonNode> reader) {
    for (int offset = 0; ; ) {
      JsonNode page = get(path + "&limit=" + PAGE + "&offset=" + offset);
      if (!page.path(field).isArray()) {
        throw new SourceException(SourcePhrase.REPLY_LACKS.text(field));
      }
      page.path(field).forEach(reader);
      int size = page.path(field).size();
      if (size == 0 || offset + size >= page.path("total_entries").asInt(Integer.MAX_VALUE)) {
        return;
      }
      offset += size > 2 * OVERLAP ? size - OVERLAP : size;
    }
  }

  private RestClient.RestReply call(String path) {
    boolean fresh = authorization.isEmpty();
    if (fresh) {
      authorization = signIn();
    }
    RestClient.RestReply reply =
        rest.call(
            path,
            authorization.isEmpty() ? Map.of() : Map.of("Authorization", authorization),
            null);
    // An expired token gets 401, but one signed before a restart with a new key gets 403.
    if (!fresh
        && (reply.status() == 401 || (reply.status() == 403 && reply.text().contains("JWT")))) {
      authorization = "";
      return call(path);
    }
    date = reply.date();
    return reply;
  }

  private String signIn() {
    if (access.username().isEmpty()) {
      return access.secret().isEmpty() ? "" : "Bearer " + access.secret();
    }
    if (second()) {
      return "Basic "
          + Base64.getEncoder()
              .encodeToString((access.username() + ":" + access.secret()).getBytes(UTF_8));
    }
    RestClient.RestReply reply =
        rest.call(
            "/auth/token",
            Map.of("Content-Type", "application/json"),
            Json.text(Map.of("username", access.username(), "password", access.secret())));
    if (!reply.ok()) {
      throw new SourceException(SourcePhrase.SIGN_IN_REFUSED.text(reply.status()));
    }
    return "Bearer " + reply.json().path("access_token").asText();
  }

  private RestClient.RestReply checked(RestClient.RestReply reply, String path) {
    if (reply.ok()) {
      return reply;
    }
    Object advice =
        reply.status() == 401 || reply.status() == 403
            ? SourcePhrase.VIEWER_ROLE_HINT.text(
                second() ? SourcePhrase.BASIC_AUTH_BACKEND.text() : "")
            : "";
    throw new SourceException(
        SourcePhrase.ANSWERED_HTTP_FOR.text(
            reply.status(), path.replaceFirst("\\?.*", ""), advice));
  }
}
