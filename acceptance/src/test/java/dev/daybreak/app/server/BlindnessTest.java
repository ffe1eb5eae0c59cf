package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What happens when a scheduler cannot be read, or will not run. */
class BlindnessTest extends OnBench {
  private final AtomicBoolean down = new AtomicBoolean();
  private final AtomicBoolean paused = new AtomicBoolean();
  private HttpServer airflow;

  /** An Airflow with the one task etl.publish and no runs; its history is posted. */
  @BeforeEach
  void startWithASource() throws Exception {
    airflow = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    airflow.createContext(
        "/",
        exchange -> {
          byte[] body =
              ("{\"version\":\"3.1.8\",\"total_entries\":0,\"dag_runs\":[],\"task_instances\":[],\"assets\":[],\"tasks\":[{\"task_id\":\"publish\"}],\"dags\":[{\"dag_id\":\"etl\",\"is_paused\":"
                      + paused
                      + "}]}")
                  .getBytes(UTF_8);
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(
              down.get() && !exchange.getRequestURI().getPath().endsWith("version") ? 403 : 200,
              body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    airflow.start();
    bench.environment.put("SECRET", "hunter2-hunter2");
    bench.start(
        Bench.REPORT.replace("publish", "etl.publish")
            + "heartbeat: "
            + hook.url()
            + "\nsources: [{name: prod, type: airflow, token: \"${SECRET}\", requests_per_minute: 60000, url: \"http://127.0.0.1:"
            + airflow.getAddress().getPort()
            + "\"}]\n");
    bench.api.commit(
        "runs",
        IntStream.rangeClosed(1, 10)
            .mapToObj(ago -> Bench.row("etl.publish", ago, "success", "01:00", "01:40"))
            .toList());
    bench.runTo("00:05");
  }

  @AfterEach
  void stopAirflow() {
    airflow.stop(0);
  }

  @Test
  void aStaleSourceMakesItsDeadlinesUnknownAndRaisesOneIncidentThatPagesAtTheWarningTime()
      throws Exception {
    assertThat(bench.tonight().path("status").asText()).isEqualTo("on_track");
    down.set(true);
    bench.runTo("00:10");
    int pings = hook.pings.get();
    assertThat(bench.tonight().path("status").asText()).isEqualTo("unknown");
    assertThat(bench.tonight().path("reason").asText())
        .contains("prod has not been read since 00:05", "403");
    bench.runTo("05:30");
    assertThat(hook.pings).hasValue(pings).hasPositiveValue();
    assertThat(hook.posts)
        .extracting(
            post -> post.path("type").asText() + " " + post.path("at").asText().substring(11, 16))
        .containsExactly("notice 00:08", "page 05:00");
    assertThat(bench.api.send("GET", "/metrics", new byte[0]).body())
        .contains(
            "daybreak_source_fresh{source=\"prod\"} 0",
            "daybreak_deadline_ok{deadline=\"report\"} 0");

    bench.api.commit("runs", List.of(Bench.row("etl.publish", 0, "success", "01:00", "01:40")));
    down.set(false);
    bench.runTo("05:35");
    assertThat(hook.posts)
        .extracting(post -> post.path("incident").asText())
        .containsOnly(hook.events("resolved").get(0).path("incident").asText());
    assertThat(hook.pings.get()).isGreaterThan(pings);
    assertThat(hook.posts + bench.api.get("health").toString() + bench.api.get("events"))
        .doesNotContain("hunter2");
  }

  @Test
  void untilASourceHasBeenReadAfterARestartItsDeadlinesAreUnknown() throws Exception {
    assertThat(bench.restart().tonight().path("status").asText()).isEqualTo("unknown");
    bench.runTo("00:06");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("on_track");
    assertThat(hook.posts).isEmpty();
  }

  @Test
  void aPausedDagIsInTheEveningNoticeAndWakesNobodyYet() throws Exception {
    bench.api.commit("runs", List.of(Bench.row("etl.publish", 0, "success", "01:00", "01:40")));
    paused.set(true);
    bench.now = Bench.at("17:50");
    bench.runTo("18:05");
    bench.restart().runTo("18:10");
    assertThat(hook.events("notice"))
        .filteredOn(notice -> notice.path("incident").asText().startsWith("evening"))
        .singleElement()
        .satisfies(
            notice ->
                assertThat(notice.path("text").asText())
                    .contains("report: etl.publish is in the paused DAG etl"));
    assertThat(hook.events("page")).isEmpty();
  }

  @Test
  @Timeout(60)
  void aScanThatIsStuckIsToldDirectly() throws Exception {
    bench.start(Bench.REPORT).withHistory().server.step();
    bench.pass(3 * MINUTE);
    synchronized (bench.server.watch().loop) {
      bench.server.start();
      while (hook.events("page").isEmpty()) {
        bench.pass(1);
        assertThat(bench.api.send("GET", "/healthz", new byte[0]).statusCode()).isEqualTo(503);
      }
    }
    assertThat(hook.events("page").get(0).toString()).contains("a decision is stuck");
  }
}
