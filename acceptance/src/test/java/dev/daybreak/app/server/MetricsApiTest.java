package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.Text;
import dev.daybreak.testing.Outside;
import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class MetricsApiTest extends OnBench {
  private static final String AMBARI = "/ws/v1/timeline/metrics";
  private static final String BARE =
      "timezone: UTC\ndeadlines: [{name: report, tasks: [publish], due: \"06:00\"}]\nevening: off\n";

  private JsonNode get(String query) throws Exception {
    HttpResponse<String> reply = bench.api.send("GET", AMBARI + query, new byte[0]);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return Json.MAPPER.readTree(reply.body());
  }

  private static byte[] body(String name, String host, long second, double... values) {
    Map<Long, Double> points = new TreeMap<>();
    IntStream.range(0, values.length)
        .forEach(i -> points.put((second + i * 10L) * 1000, values[i]));
    return Json.text(
            Map.of(
                "metrics",
                List.of(
                    Map.of(
                        "metricname", name, "appid", "HOST", "hostname", host, "metrics", points))))
        .getBytes(UTF_8);
  }

  /** A value every ten seconds, from midnight. */
  private void send(String name, String host, double... values) throws Exception {
    assertThat(bench.api.send("POST", AMBARI, body(name, host, Bench.at("00:00"), values)).body())
        .isEqualTo("{\"errors\":[]}");
  }

  private List<String> ask(String query) throws Exception {
    return Json.items(
            get("?startTime="
                    + Bench.at("00:00")
                    + "&endTime="
                    + Bench.at("00:10") * 1000
                    + "&metricNames="
                    + query)
                .path("metrics"))
        .map(
            one ->
                (one.path("metricname").asText() + " " + one.path("hostname").asText()).strip()
                    + " "
                    + one.path("metrics")
                        .valueStream()
                        .map(value -> Text.number(value.asDouble()))
                        .toList())
        .toList();
  }

  @Test
  void ambarisOwnFilesComeBackEqual() throws Exception {
    List<Path> files;
    try (Stream<Path> all = Files.list(Outside.shared("real/ambari"))) {
      files = all.filter(file -> file.toString().endsWith(".json")).toList();
    }
    assertThat(files).hasSize(10);
    bench.start(BARE);
    for (Path file : files) {
      JsonNode entries = Json.MAPPER.readTree(file.toFile()).path("metrics");
      long first = entries.get(0).path("starttime").asLong();
      bench.now = first / 1000 + 3 * HOUR;
      assertThat(bench.api.send("POST", AMBARI, Files.readAllBytes(file)).body())
          .isEqualTo("{\"errors\":[]}");
      for (JsonNode sent : entries) {
        JsonNode back =
            get("?"
                    + Forms.encode(
                        Map.of(
                            "metricNames",
                            sent.path("metricname").asText(),
                            "appId",
                            sent.path("appid").asText(),
                            "hostname",
                            sent.path("hostname").asText(),
                            "startTime",
                            "" + (first - 60_000),
                            "endTime",
                            "" + bench.now * 1000)))
                .path("metrics");
        Function<JsonNode, List<Object>> essence =
            one ->
                List.of(
                    one.path("metricname"),
                    one.path("appid"),
                    one.path("hostname"),
                    one.path("metrics")
                        .propertyStream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey, point -> point.getValue().asDouble())));
        assertThat(Json.items(back).map(essence))
            .as(file.toString())
            .containsExactly(essence.apply(sent));
      }
    }
  }

  @Test
  void suffixesWildcardsAndRanksGiveWhatAmbarisDashboardsExpect() throws Exception {
    bench.start(BARE);
    send("cpu", "h1", 10, 30, 20, 60);
    send("cpu", "h2", 50);
    send("mem", "h1", 1);
    assertThat(ask("cpu&hostname=h1&appId=host")).containsExactly("cpu h1 [10, 30, 20, 60]");
    assertThat(ask("cpu._rate,cpu._diff._avg&hostname=h1"))
        .containsExactly("cpu._rate h1 [2, 2, 4]", "cpu._diff._avg h1 [20, 20, 40]");
    assertThat(ask("cpu,cpu._sum,cpu._max,cpu._min,cpu._count&precision=MINUTES"))
        .containsExactly(
            "cpu [34]", "cpu._sum [80]", "cpu._max [60]", "cpu._min [10]", "cpu._count [5]");
    assertThat(ask("cpu._sum&hostname=h1&precision=minutes")).containsExactly("cpu._sum h1 [30]");
    assertThat(ask("%25&hostname=h1&precision=days")).containsExactly("cpu h1 [30]", "mem h1 [1]");
    assertThat(ask("cpu&hostname=h%25&topN=1")).containsExactly("cpu h1 [10, 30, 20, 60]");
    assertThat(ask("cpu&hostname=h1,h2&topN=1&topNFunction=avg&precision=hours"))
        .as("by the mean of the samples, not of the rows' sums")
        .containsExactly("cpu h2 [50]");
    assertThat(ask("%25&hostname=h1&topN=1&isBottomN=true")).containsExactly("mem h1 [1]");
    assertThat(ask("%25&hostname=%25&topN=1")).hasSize(3);
    assertThat(ask("cpu&hostname=%25&seriesAggregateFunction=sum"))
        .containsExactly("SUM(cpu) [70, 60]");
    assertThat(ask("cpu&hostname=h1&grouped=false&limit=2"))
        .containsExactly("cpu h1 [10]", "cpu h1 [30]");
    assertThat(ask("nothing")).isEmpty();
    assertThat(
            get("?metricNames=cpu&hostname=h1")
                .at("/metrics/0/metrics")
                .valueStream()
                .map(JsonNode::asDouble))
        .containsExactly(60.0);
    assertThat(
            get("?metricNames=cpu&hostname=h1&startTime="
                    + (bench.now - 20 * DAY)
                    + "&endTime="
                    + (bench.now + 60))
                .at("/metrics/0/metrics"))
        .hasSize(1);
    assertThat(get("/hosts")).hasToString("{\"h1\":[\"HOST\"],\"h2\":[\"HOST\"]}");
    assertThat(get("/instance")).hasToString("{\"\":{\"HOST\":[\"h1\",\"h2\"]}}");
    assertThat(get("/metadata?metricName=c.*").findValuesAsText("metricname"))
        .containsExactly("cpu");
    for (String bad :
        List.of(
            "",
            "?metricNames=cpu&startTime=1",
            "?metricNames=cpu&limit=5761",
            "?metricNames=cpu&precision=weeks",
            "?metricNames=cpu&startTime=1&endTime=999999&precision=seconds",
            "/metadata?metricName=(")) {
      assertThat(bench.api.send("GET", AMBARI + bad, new byte[0]).statusCode())
          .as(bad)
          .isEqualTo(400);
    }
  }

  @Test
  void daysCanBeKeptForYears() throws Exception {
    bench.start(BARE + "metrics: {keep: {days: 3650d}}\n");
    send("cpu", "h1", 10, 30);
    for (int year = 1; year <= 9; year++) {
      bench.now = Bench.at("00:00") + HOUR * 24 * 365 * year;
      bench.server.step();
    }
    assertThat(ask("cpu&hostname=h1&precision=hours")).allMatch(line -> line.endsWith("[]"));
    assertThat(ask("cpu&hostname=h1&precision=days")).containsExactly("cpu h1 [20]");
  }

  @Test
  void theSinksPortTakesOnlyTheirWritesAndIsOffByDefault() throws Exception {
    assertThat(bench.start(BARE).server.sinkPort()).isZero();
    Client sink =
        new Client(
            "http://127.0.0.1:"
                + bench.start(BARE + "metrics: {ambari_sinks: {port: 0}}\n").server.sinkPort(),
            "none");
    assertThat(sink.send("GET", AMBARI + "/livenodes", new byte[0]).body())
        .isEqualTo("[\"127.0.0.1\"]");
    assertThat(sink.send("POST", AMBARI, body("cpu", "h1", bench.now, 5)).statusCode())
        .isEqualTo(200);
    assertThat(sink.send("POST", AMBARI, body("cpu", "h1", bench.now - 3 * DAY, 5)).body())
        .contains("refused 1 of");
    assertThat(
            sink.send(
                    "POST",
                    AMBARI + "/aggregated",
                    ("{\"result\":[{\"timelineMetric\":{\"metricname\":\"cpu\",\"appid\":\"HOST\",\"hostname\":\"h2\",\"starttime\":0},"
                            + "\"metricAggregate\":{\"sum\":6.0,\"max\":3.0,\"min\":1.0,\"numberOfSamples\":3}}],\"timeInMilis\":"
                            + bench.now * 1000
                            + "}")
                        .getBytes(UTF_8))
                .statusCode())
        .isEqualTo(200);
    assertThat(ask("cpu&hostname=%25&precision=minutes"))
        .containsExactly("cpu h1 [5]", "cpu h2 [2]");
    assertThat(Stream.of(AMBARI + "?metricNames=cpu", AMBARI + "/hosts", "/api/v1/deadlines"))
        .allSatisfy(
            path -> assertThat(sink.send("GET", path, new byte[0]).statusCode()).isIn(404, 405));
    assertThat(
            sink.send("POST", AMBARI, "{\"metrics\":[{\"metricName\":\"cpu\"}]}".getBytes(UTF_8))
                .body())
        .contains("item 0", "lower case");
    assertThat(bench.api.send("GET", "/metrics", new byte[0]).body())
        .contains(
            "daybreak_samples_total{fate=\"too_old\"} 1",
            "daybreak_rollup_lag_seconds{level=\"minutes\"} 0");
  }

  @Test
  void whileTheDatabaseIsBusySendersAreToldToComeBackAndRunsGetThrough() throws Exception {
    bench.start(BARE);
    ExecutorService senders = Executors.newCachedThreadPool();
    CompletionService<Integer> replies = new ExecutorCompletionService<>(senders);
    List<Integer> statuses = new ArrayList<>();
    try (Connection other =
            DriverManager.getConnection("jdbc:sqlite:" + bench.data.resolve("metrics.db"));
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      IntStream.range(0, 60)
          .forEach(
              i ->
                  replies.submit(
                      () ->
                          bench
                              .api
                              .send("POST", AMBARI, body("cpu", "h" + i, bench.now, 1))
                              .statusCode()));
      while (statuses.size() < 12) {
        statuses.add(replies.take().get());
      }
      assertThat(statuses).containsOnly(503);
      bench.withHistory();
    }
    while (statuses.size() < 60) {
      statuses.add(replies.take().get());
    }
    senders.shutdown();
    assertThat(ask("cpu&hostname=%25")).hasSize(48).hasSize(Collections.frequency(statuses, 200));
  }

  private void reportUntil(String time, Map<String, Double> hosts) throws Exception {
    while (bench.now < Bench.at(time)) {
      bench.pass(MINUTE);
      for (Map.Entry<String, Double> host : hosts.entrySet()) {
        bench.api.send("POST", AMBARI, body("load", host.getKey(), bench.now, host.getValue()));
      }
      bench.server.step();
    }
  }

  @Test
  void aRuleTellsOnceAndSilenceIsNoRecovery() throws Exception {
    bench.start(
        BARE + "metrics: {rules: [{name: busy, metric: load, when: mean above 700 for 5m}]}\n");
    Supplier<List<String>> told =
        () ->
            hook.events("notice").stream()
                .map(event -> event.path("text").asText())
                .filter(text -> text.startsWith("Rule"))
                .toList();
    reportUntil("00:05", Map.of("h1", 900.0, "h2", 1.0));
    assertThat(told.get()).isEmpty();
    reportUntil("00:08", Map.of("h1", 900.0, "h2", 1.0));
    bench.restart();
    reportUntil("00:12", Map.of("h1", 900.0, "h2", 1.0));
    assertThat(told.get())
        .containsExactly("Rule busy: load on h1 has a mean of 900 over 5m, above 700.");
    reportUntil("00:40", Map.of("h2", 1.0));
    assertThat(told.get())
        .hasSize(2)
        .last()
        .isEqualTo("Rule busy: load on h1 has sent no data for 5m.");
    assertThat(bench.api.get("incidents").findValuesAsText("state")).containsExactly("no_data");
    reportUntil("00:47", Map.of("h1", 5.0, "h2", 1.0));
    assertThat(hook.events("resolved"))
        .extracting(event -> event.path("text").asText())
        .containsExactly("Resolved. The rule busy is within its bound again.");
    assertThat(hook.events("page")).isEmpty();
  }

  @Test
  void durationsAndLandingsOutliveTheirRunsAndTheCommandLinePrintsThem() throws Exception {
    bench.start(BARE).withHistory().runTo("00:01");
    bench.restart().runTo("00:02");
    Function<String, Cli> run =
        words ->
            Cli.runWith(
                bench,
                Map.of("DAYBREAK_TOKEN", Bench.TOKEN, "DAYBREAK_URL", bench.server.url()),
                (Object[]) ("metrics " + words).split(" ", -1));
    assertThat(run.apply("query task.duration --host load --from 300d --csv").out().lines())
        .hasSize(11)
        .last()
        .isEqualTo(
            "2026-02-17T00:00:00+00:00,task.duration,daybreak,,load,2400,2400,2400,2400,1,0,0");
    assertThat(run.apply("query deadline.lateness --host report --from 300d").out().lines())
        .hasSize(11)
        .last()
        .asString()
        .contains("-15,300");
    assertThat(run.apply("status").out()).contains("days     2026-02-18T00:00:00+00:00  0");
    assertThat(run.apply("query x --from never").exit()).isEqualTo(2);
  }

  @Test
  void aRealPrometheusWritesAndItsValuesMatch() throws Exception {
    Path prometheus = Outside.program("prometheus");
    bench.now = Instant.now().getEpochSecond();
    bench.start(BARE);
    String own = "127.0.0.1:" + Outside.freePort();
    Files.writeString(
        folder.resolve("prometheus.yml"),
        """
        scrape_configs: [{job_name: self, scrape_interval: 300ms, scrape_timeout: 300ms, static_configs: [{targets: ["%s"]}]}]
        remote_write: [{url: "%s/api/v1/write", bearer_token: %s, queue_config: {batch_send_deadline: 200ms}}]
        """
            .formatted(own, bench.server.url(), Bench.TOKEN));
    Process process =
        new ProcessBuilder(
                prometheus.toString(),
                "--config.file=" + folder.resolve("prometheus.yml"),
                "--storage.tsdb.path=" + folder.resolve("tsdb"),
                "--web.listen-address=" + own)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("prometheus.log").toFile())
            .start();
    try {
      String span =
          "&hostname="
              + own
              + "&precision=seconds&startTime="
              + bench.now
              + "&endTime="
              + (bench.now + 120);
      List<Long> times = List.of();
      while (times.size() < 12) {
        assertThat(process.waitFor(200, TimeUnit.MILLISECONDS))
            .as(Files.readString(folder.resolve("prometheus.log")))
            .isFalse();
        times =
            get("?metricNames=up" + span)
                .at("/metrics/0/metrics")
                .propertyStream()
                .map(point -> Long.parseLong(point.getKey()))
                .toList();
      }
      long until = times.get(6);
      Map<String, Double> theirs = new TreeMap<>();
      for (JsonNode series :
          new Client("http://" + own, "")
              .get(
                  "query?"
                      + Forms.encode(
                          Map.of(
                              "query",
                              "{job=\"self\"}[2m]",
                              "time",
                              "" + BigDecimal.valueOf(until, 3))))
              .at("/data/result")) {
        String labels =
            series
                .path("metric")
                .propertyStream()
                .filter(label -> !label.getKey().matches("__name__|job|instance"))
                .map(label -> SeriesKey.label(label.getKey(), label.getValue().asText()))
                .collect(Collectors.joining(","));
        String title =
            new SeriesKey(series.at("/metric/__name__").asText(), labels, "", "", "").title();
        Json.items(series.path("values"))
            .filter(point -> !point.get(1).asText().matches("NaN|.Inf"))
            .forEach(
                point ->
                    theirs.put(
                        title + " " + Math.round(point.get(0).asDouble() * 1000),
                        point.get(1).asDouble()));
      }
      Map<String, Double> ours = new TreeMap<>();
      get("?metricNames=%25&appId=self" + span)
          .path("metrics")
          .forEach(
              series ->
                  series
                      .path("metrics")
                      .propertyStream()
                      .filter(point -> Long.parseLong(point.getKey()) <= until)
                      .forEach(
                          point ->
                              ours.put(
                                  series.path("metricname").asText() + " " + point.getKey(),
                                  point.getValue().asDouble())));
      assertThat(ours).hasSizeGreaterThan(1000).containsValue(0.0).isEqualTo(theirs);
      assertThat(
              get("?metricNames="
                      + HttpTransport.encode("go_gc_duration_seconds{quantile=\"1\"},up")
                      + span)
                  .findValuesAsText("metricname"))
          .containsExactly("go_gc_duration_seconds{quantile=\"1\"}", "up");
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void remoteWriteRefusesWhatItCannotRead() throws Exception {
    bench.start(BARE);
    assertThat(
            bench
                .api
                .send(
                    "POST",
                    "/api/v1/write",
                    new byte[] {0},
                    "Content-Type",
                    "application/x-protobuf;proto=io.prometheus.write.v2.Request")
                .statusCode())
        .isEqualTo(415);
    assertThat(
            bench
                .api
                .send(
                    "POST",
                    "/api/v1/write",
                    new byte[] {-1, -1, -1, -1, 15, 0},
                    "Content-Encoding",
                    "snappy")
                .statusCode())
        .isEqualTo(413);
    assertThat(
            bench
                .api
                .send(
                    "POST", "/api/v1/write", "plain".getBytes(UTF_8), "Content-Encoding", "snappy")
                .statusCode())
        .isEqualTo(400);
    assertThat(
            bench
                .api
                .send("POST", "/api/v1/write", new byte[] {0}, "Content-Encoding", "snappy")
                .statusCode())
        .isEqualTo(204);
  }
}
