package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.formats.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Stand-ins on loopback for an Airflow with the DAG etl, and for WeCom, Twilio and Slack. */
final class Vendors implements AutoCloseable {
  static final String RUN = "scheduled__2026-02-18T01:00:00+00:00";
  static final String KEY = "k".repeat(43);

  final List<JsonNode> weCom = new CopyOnWriteArrayList<>();
  final List<Map<String, String>> calls = new CopyOnWriteArrayList<>();
  final List<String> steered = new CopyOnWriteArrayList<>();
  final BlockingQueue<JsonNode> replies = new LinkedBlockingQueue<>();
  final Map<String, Map<String, Object>> instances = new ConcurrentHashMap<>();
  volatile int twilioStatus = 201;
  private final HttpServer server;

  Vendors() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          byte[] reply =
              answer(
                      path,
                      exchange.getRequestMethod(),
                      exchange.getRequestHeaders().getFirst("Authorization"),
                      new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                  .getBytes(UTF_8);
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(
              path.startsWith("/twilio") ? twilioStatus : 200, reply.length);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    server.start();
  }

  private String answer(String path, String method, String authorization, String body) {
    if (path.equals("/wecom/message/send")) {
      weCom.add(Json.read(body, JsonNode.class));
      replies.add(Json.read(body, JsonNode.class));
    } else if (path.equals("/slack/reply")) {
      replies.add(Json.read(body, JsonNode.class));
    } else if (path.startsWith("/twilio") && twilioStatus == 201) {
      calls.add(Forms.decode(body));
    } else if (path.startsWith("/api/v2") && !method.equals("GET")) {
      steered.add(authorization + " " + method + " " + path + " " + body);
    }
    boolean listsInstances = path.endsWith("/taskInstances") || path.endsWith("clearTaskInstances");
    return Json.text(
        Map.of(
            "errcode",
            0,
            "access_token",
            "t",
            "version",
            "3.1.8",
            "total_entries",
            0,
            "assets",
            List.of(),
            "task_instances",
            listsInstances ? List.copyOf(instances.values()) : List.of(),
            "dags",
            List.of(Map.of("dag_id", "etl", "timetable_summary", "0 1 * * *")),
            "dag_runs",
            instances.isEmpty()
                ? List.of()
                : List.of(
                    Map.of(
                        "dag_id",
                        "etl",
                        "dag_run_id",
                        RUN,
                        "logical_date",
                        "2026-02-18T01:00:00Z",
                        "run_after",
                        "2026-02-18T01:00:00Z",
                        "run_type",
                        "scheduled")),
            "tasks",
            List.of(
                Map.of(
                    "task_id", "load", "owner", "finance", "downstream_task_ids", List.of("check")),
                Map.of("task_id", "check", "downstream_task_ids", List.of("publish")),
                Map.of("task_id", "publish"))));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void set(String task, int attempt, String state, String start, String end) {
    UnaryOperator<String> time =
        clock -> clock.isEmpty() ? "" : Instant.ofEpochSecond(Bench.at(clock)).toString();
    instances.put(
        task,
        Map.of(
            "dag_id",
            "etl",
            "dag_run_id",
            RUN,
            "task_id",
            task,
            "try_number",
            attempt,
            "max_tries",
            attempt - 1,
            "state",
            state,
            "start_date",
            time.apply(start),
            "end_date",
            time.apply(end)));
  }

  /** The texts that one WeCom user was sent. */
  List<String> textsTo(String user) {
    return weCom.stream()
        .filter(one -> one.path("touser").asText().equals(user) && one.has("text"))
        .map(one -> one.at("/text/content").asText())
        .toList();
  }

  /** What a button on a user's latest card would send. */
  String button(String user, int index) {
    return weCom.stream()
        .filter(one -> one.path("touser").asText().equals(user) && one.has("template_card"))
        .reduce((first, later) -> later)
        .orElseThrow()
        .at("/template_card/button_list/" + index + "/key")
        .asText();
  }

  static String encrypted(String xml) throws GeneralSecurityException {
    byte[] message = xml.getBytes(UTF_8);
    int padding = 32 - (24 + message.length) % 32;
    ByteBuffer plain =
        ByteBuffer.allocate(24 + message.length + padding)
            .put(new byte[16])
            .putInt(message.length)
            .put(message)
            .put("corp".getBytes(UTF_8));
    while (plain.hasRemaining()) {
      plain.put((byte) padding);
    }
    byte[] key = Base64.getDecoder().decode(KEY + "=");
    Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
    cipher.init(
        Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(key, 0, 16));
    return Base64.getEncoder().encodeToString(cipher.doFinal(plain.array()));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
