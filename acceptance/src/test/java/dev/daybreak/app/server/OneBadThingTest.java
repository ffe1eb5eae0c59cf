package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.testing.Postgres;
import dev.daybreak.watch.port.store.StoreException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A bad client, file, folder or database spoils only itself, and says so. */
@Timeout(120)
class OneBadThingTest extends OnBench {
  @ParameterizedTest
  @CsvSource({"/login, 1000, 6", "/api/v1/runs, 1000, 6", "/api/v1/runs, 9000000, 70000"})
  void hundredsOfUnfinishedRequestsKeepNoFailureOut(String path, int promised, int sent)
      throws Exception {
    int port = URI.create(bench.start(Bench.REPORT).server.url()).getPort();
    List<Socket> slow = new ArrayList<>();
    try {
      for (int i = 0; i < 260; i++) {
        slow.add(new Socket(InetAddress.getLoopbackAddress(), port));
        String head =
            "POST %s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\n\r\n"
                .formatted(path, Bench.TOKEN, promised);
        slow.get(i).getOutputStream().write((head + " ".repeat(sent)).getBytes(UTF_8));
      }
      // A thread that waited for one of them would be free again only after Jetty's 30 s.
      CompletableFuture<Integer> posted =
          CompletableFuture.supplyAsync(this::postFailure, work -> new Thread(work).start());
      assertThat(posted.get(25, TimeUnit.SECONDS)).isEqualTo(200);
    } finally {
      for (Socket socket : slow) {
        socket.close();
      }
    }
  }

  private int postFailure() {
    try {
      return bench
          .api
          .post("runs", List.of(Bench.row("load", 0, "failed", "00:00", "00:00")))
          .statusCode();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void aBodyThatWouldFillTheHeapIsRefusedByItsLimit() throws Exception {
    HttpResponse<String> reply =
        bench.start(Bench.REPORT).api.post("lineage", "{\"x\":[" + "{},".repeat(600_000) + "{}]}");

    assertThat(reply.statusCode() + reply.body()).startsWith("400").contains("1,000,000");
  }

  @Test
  void aNameWithANulIsTheSameAfterARestart() throws Exception {
    List<Map<String, String>> edge = List.of(Map.of("upstream", "a\0b", "downstream", "publish"));
    bench.start(Bench.REPORT).api.commit("edges", edge);
    bench.restart().api.commit("edges", edge);

    assertThat(bench.api.edges()).containsExactly("a\ufffdb > publish");
  }

  @Test
  void aDeletedDataFolderTakesNothingAndRaisesTheAlarm() throws Exception {
    bench.start(Bench.REPORT).server.step();
    Files.delete(bench.data.resolve("daybreak.db"));

    assertThat(postFailure()).isEqualTo(503);
    for (int step = 0; step < 2; step++, bench.pass(MINUTE)) {
      assertThatThrownBy(bench.server::step).isInstanceOf(StoreException.class);
    }
    assertThat(hook.events("page"))
        .singleElement()
        .asString()
        .contains("the data folder has been deleted");
  }

  @Test
  void aServerThatStartsWhilePostgresIsAwayRaisesTheAlarmAndWaits() throws Exception {
    Files.writeString(
        bench.config, Bench.REPORT + hook.yaml() + "database: " + Postgres.get().database() + "\n");
    Startup startup = new Startup(bench.config, bench.data, 0, bench, bench.environment);
    Postgres.get().stop();
    try {
      for (int attempt = 0; attempt < 2; attempt++, bench.pass(MINUTE)) {
        assertThat(startup.attempt()).isEmpty();
      }
    } finally {
      Postgres.get().start();
    }
    bench.server = startup.attempt().orElseThrow();

    assertThat(hook.events("page"))
        .singleElement()
        .asString()
        .contains("the database cannot be reached");
    assertThat(hook.events("resolved")).hasSize(1);
  }

  @Test
  void aFileThatMergesItselfIsRefusedOnEveryPage() throws Exception {
    bench.start(Bench.REPORT);
    Files.writeString(bench.config, Bench.REPORT + "paging: &a {<<: *a}\n");
    bench.runTo("00:01");

    for (String path : List.of("/", "/incidents", "/reports")) {
      assertThat(bench.api.send("GET", path, new byte[0]).body())
          .contains("The configuration file has an error", "line 3", "*a refers to a block");
    }
  }

  @Test
  void aPublicPortThatIsAddedOpensAtOnceOrIsRefused() throws Exception {
    int taken = URI.create(bench.start(Bench.REPORT).server.url()).getPort();
    Files.writeString(
        bench.config,
        Bench.REPORT + "public: {port: " + taken + ", url: 'https://daybreak.example.com'}\n");
    bench.runTo("00:01");
    assertThat(bench.api.get("health").path("configuration_error").asText())
        .contains("cannot listen");

    Files.writeString(
        bench.config, Bench.REPORT + "public: {port: 0, url: 'https://daybreak.example.com'}\n");
    bench.runTo("00:02");
    assertThat(
            new Client("http://127.0.0.1:" + bench.server.publicPort(), "")
                .send("GET", "/link/x", new byte[0])
                .statusCode())
        .isEqualTo(410);
  }

  @Test
  void incidentsOfTheRepeatedHourHaveIdsOfTheirOwn() throws Exception {
    bench.now = Instant.parse("2026-10-25T00:00:00Z").getEpochSecond();
    bench
        .start(
            "timezone: Europe/Berlin\ndeadlines: [{name: a, tasks: [a], due: '06:00'}, {name: b, tasks: [b], due: '06:00'}]\n")
        .server
        .step();
    for (Map.Entry<String, String> one :
        new TreeMap<>(Map.of("a", "00:30", "b", "01:30")).entrySet()) {
      Instant at = Instant.parse("2026-10-25T" + one.getValue() + ":00Z");
      bench.now = at.getEpochSecond();
      bench.api.commit(
          "runs",
          List.of(
              Map.of(
                  "task",
                  one.getKey(),
                  "cycle",
                  "2026-10-25",
                  "state",
                  "failed",
                  "start",
                  at.minusSeconds(60).toString(),
                  "end",
                  at.toString())));
      bench.server.step();
      bench.pass(MINUTE);
      bench.api.commit(
          "runs",
          List.of(
              Map.of(
                  "task",
                  one.getKey(),
                  "cycle",
                  "2026-10-25",
                  "attempt",
                  2,
                  "state",
                  "success",
                  "start",
                  at.toString(),
                  "end",
                  at.plusSeconds(60).toString())));
      bench.server.step();
    }

    assertThat(hook.events("page"))
        .extracting(page -> page.path("incident").asText())
        .containsExactly("20261025-023000-1", "20261025-023000-01");
  }

  @Test
  void aJobThatEndedWhileTheServerWasDownHasTimeToSaySo() throws Exception {
    Map<String, Object> row = new HashMap<>(Bench.row("publish", 0, "running", "01:40", ""));
    row.put("by_clock", true);
    bench.start(Bench.REPORT).withHistory().server.step();
    bench.now = Bench.at("01:41");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "success", "01:00", "01:40"), row));
    bench.server.step();
    bench.now = Bench.at("06:30");
    bench.restart().server.step();
    bench.pass(3);
    bench.api.commit("runs", List.of(Bench.row("publish", 0, "success", "01:40", "01:45")));
    bench.runTo("06:32");

    assertThat(hook.events("page")).isEmpty();
  }
}
