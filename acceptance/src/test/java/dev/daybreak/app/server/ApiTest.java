package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Outside;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class ApiTest extends OnBench {
  private static final String TOKENS =
      "tokens:\n  - {name: jobs, token: \"${W}\", can: write}\n  - {name: wall, token: \"${R}\", can: [read]}\n";

  @BeforeEach
  void start() throws IOException {
    bench.environment.putAll(Map.of("W", "write-write-write", "R", "read-read-read-read"));
    bench.start(Bench.REPORT + TOKENS);
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  @Test
  void everyRouteIsDescribedAndNeedsTheRightThatItsDescriptionNames() throws Exception {
    JsonNode paths =
        Json.MAPPER
            .valueToTree(
                new Yaml().load(bench.api.send("GET", "/api/v1/openapi.yaml", new byte[0]).body()))
            .path("paths");
    assertThat(
            paths
                .propertyStream()
                .flatMap(
                    path ->
                        path.getValue()
                            .propertyStream()
                            .map(
                                method ->
                                    method.getKey().toUpperCase(Locale.ROOT)
                                        + " "
                                        + path.getKey())))
        .containsExactlyInAnyOrderElementsOf(bench.server.routes());
    for (String route : bench.server.routes()) {
      String[] parts = route.split(" ", -1);
      String right =
          paths.path(parts[1]).path(parts[0].toLowerCase(Locale.ROOT)).path("x-right").asText();
      for (String token : List.of("wrong", "write-write-write", "read-read-read-read")) {
        int status =
            new Client(bench.server.url(), token)
                .send(parts[0], parts[1], new byte[0])
                .statusCode();
        assertThat(status == 401 || status == 403)
            .as(route + " with " + token)
            .isEqualTo(
                !route.equals("GET /healthz") && !(token.startsWith(right) && !right.isEmpty()));
      }
    }
    assertThat(bench.server.url()).startsWith("http://127.0.0.1:");
  }

  @Test
  void withoutAGivenTokenOneIsMadeAndKeptPrivate() throws Exception {
    bench.environment.remove("DAYBREAK_TOKEN");
    bench.restart();
    String token = Files.readString(bench.data.resolve("token")).strip();
    assertThat(new Client(bench.restart().server.url(), token).get("edges")).isEmpty();
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(bench.data.resolve("token"))))
        .isEqualTo("rw-------");
  }

  @Test
  void aBadItemIsNamedAndNothingOfItsRequestIsStored() throws Exception {
    HttpResponse<String> reply =
        bench.api.post(
            "runs",
            List.of(
                Bench.row("load", 0, "success", "01:00", "01:10"),
                Bench.row("publish", 0, "sucess", "01:10", "01:15")));
    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains("item 1", "publish", "did you mean");
    assertThat(bench.api.states("load")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "[",
        "[1]",
        "[null]",
        "[{\"task\":\"a\"}]",
        "[] []",
        "[{\"task\":[],\"cycle\":\"2026-01-05\",\"state\":\"success\"}]",
        "[{\"task\":\"a\",\"cycle\":\"2026-01-05\",\"state\":\"success\",\"start\":1e999}]"
      })
  void whatIsNoArrayOfRowsIsRefused(String body) throws Exception {
    assertThat(bench.api.post("runs", body).statusCode()).isEqualTo(400);
  }

  @Test
  void eachLimitIsNamed() throws Exception {
    assertThat(bench.api.post("runs", "[".repeat(200)).body()).contains("limit of 100");
    assertThat(bench.api.post("tasks", List.of(Map.of("task", "t".repeat(1001)))).body())
        .contains("limit of 1,000");
    assertThat(
            bench
                .api
                .post(
                    "tasks",
                    IntStream.rangeClosed(0, 200_000)
                        .mapToObj(i -> Map.of("task", "t" + i))
                        .toList())
                .body())
        .contains("limit of 200,000");
    assertThat(
            bench
                .api
                .send(
                    "POST", "/api/v1/lineage", gzip(new byte[33 << 20]), "Content-Encoding", "gzip")
                .statusCode())
        .isEqualTo(413);
    assertThat(bench.api.get("tasks")).isEmpty();
  }

  @Test
  void runsComeBackNewestFirstAndCanBePostedAgain() throws Exception {
    JsonNode rows = bench.withHistory().api.get("runs?task=load&limit=3");
    assertThat(rows.findValuesAsText("cycle"))
        .containsExactly("2026-02-17", "2026-02-16", "2026-02-15");
    bench.api.commit("runs", rows);
    assertThat(bench.api.get("runs?task=load&limit=3")).isEqualTo(rows);
  }

  @Test
  void theGraphFollowsChangesAndSpansSources() throws Exception {
    bench
        .start(Bench.REPORT + "edges: [{upstream: feed, downstream: load, offset: -1d}]\n")
        .withHistory();
    assertThat(bench.api.edges()).containsExactly("feed > load -1d", "load > publish");
    bench.api.commit("edges/remove", List.of(Map.of("upstream", "load", "downstream", "publish")));
    assertThat(bench.restart().api.edges()).containsExactly("feed > load -1d");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void realLineageEventsInAnyOrderAndTwiceOverGiveTheGraphAndRuns(long seed) throws Exception {
    List<String> events = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Outside.shared("real/openlineage"))) {
      for (Path file :
          files.filter(one -> one.toString().matches(".*\\d\\.json")).sorted().toList()) {
        events.addAll(Collections.nCopies(2, Files.readString(file)));
      }
    }
    Collections.shuffle(events, new Random(seed));
    for (String event : events.subList(0, 70)) {
      bench.api.commit("lineage", event);
    }
    byte[] batch =
        gzip(("[" + String.join(",", events.subList(70, events.size())) + ",{}]").getBytes(UTF_8));
    assertThat(
            bench
                .restart()
                .api
                .send("POST", "/api/v1/lineage/batch", batch, "Content-Encoding", "gzip")
                .body())
        .contains("partial_success", "\"successful\":26");
    List<String> tasks = bench.api.get("tasks").findValuesAsText("task");
    assertThat(tasks)
        .hasSize(14)
        .contains("BQ.upload", "dag.task_0", "cl_i_test_application")
        .doesNotContain("BQ");
    for (String task : tasks) {
      assertThat(bench.api.states(task)).as(task).containsExactly("success");
    }
    assertThat(bench.api.edges())
        .contains(
            "BQ.upload > BQ.copy",
            "BQ.copy > BQ.download",
            "gcs_hook.upload_for_deletion > gcs_hook.delete",
            "gcs_hook.upload_from_file > gcs_hook.download_to_file")
        .noneMatch(edge -> edge.contains("cl_i_test"));
    assertThat(bench.api.get("runs?task=BQ.copy").get(0).toString())
        .contains(
            "\"cycle\":\"2024-11-26T13:05:23+00:00\"",
            "\"start\":\"2024-11-26T13:05:31+00:00\"",
            "\"end\":\"2024-11-26T13:05:34+00:00\"");
  }

  @Test
  void prometheusAcceptsTheMetrics() throws Exception {
    bench.start(Bench.REPORT.replace("name: report", "name: 'a\"b\\c'")).runTo("00:01");
    Path metrics =
        Files.writeString(
            folder.resolve("metrics"), bench.api.send("GET", "/metrics", new byte[0]).body());
    assertThat(
            Outside.output(
                "sh", "-c", "\"$0\" check metrics < \"$1\"", Outside.program("promtool"), metrics))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sources: [{name: a, type: airflow, url: "http://me:hunter2@x"}]       | hold no user name or password
      sources: [{name: a, type: airflow, url: "http://x/ hunter2"}]         | percent-encoded
      sources: [{name: a, type: airflow, url: "http://x", token: "${NO}"}]  | variable NO is not set
      sources: [{name: a, type: arflow, url: "http://x"}]                   | did you mean "airflow"
      tokens: [{token: hunter2, can: read}]                                 | at least 16 characters
      """)
  void aBadConfigurationIsNamedWithoutItsSecrets(String yaml, String problem) {
    assertThatThrownBy(() -> bench.start(Bench.REPORT + yaml + "\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("line 3", problem)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aClientThatSendsAllOfAHugeBodyStillHearsOfTheLimit() throws Exception {
    assertThat(bench.api.send("POST", "/api/v1/runs", new byte[34 << 20]).statusCode())
        .isEqualTo(413);
  }

  @Test
  void rowsThatWillNotCountAsMeantAreNamedInTheReply() throws Exception {
    bench.now = Bench.at("03:00");
    bench
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "success", "01:00", "01:40")));
    assertThat(
            bench
                .api
                .post("runs", List.of(Bench.row("load", 0, "failed", "02:00", "02:10")))
                .body())
        .doesNotContain("warnings");
    assertThat(bench.api.get("runs?task=load").get(0).path("attempt").asInt()).isEqualTo(2);
    assertThat(
            bench
                .api
                .post("runs", List.of(Bench.row("publish", 0, "failed", "02:00", "10:10")))
                .body())
        .contains("in the future");
    bench.runTo("04:30");
    assertThat(bench.api.get("health").path("warnings").toString())
        .contains("publish was reported with a time in the future");
  }

  @Test
  void aSuccessWithNoTimesIsNotBackdated() throws Exception {
    bench.now = Bench.at("07:00");
    bench
        .withHistory()
        .api
        .commit(
            "runs",
            List.of(
                Bench.row("load", 0, "success", "01:00", "01:40"),
                Bench.row("publish", 0, "success", "", "")));
    bench.now = Bench.at("08:00");
    bench.api.commit("runs", List.of(Bench.row("publish", 0, "success", "", "")));
    assertThat(bench.tonight().path("landed").asText()).isEqualTo("2026-02-18T07:00:00+00:00");
  }

  @Test
  void aTaskThatNoSourceHasShownIsUnknownAlsoAfterDue() throws Exception {
    bench.now = Bench.at("07:00");
    bench.start(Bench.REPORT.replace("publish", "pubilsh")).withHistory();
    assertThat(bench.api.get("deadlines").findValuesAsText("status")).containsExactly("unknown");
  }
}
