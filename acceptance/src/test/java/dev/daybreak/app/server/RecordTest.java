package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Attribution, calendars, and alerts in a real Alertmanager. */
class RecordTest extends OnBench {
  private static Map<String, Object> with(Map<String, Object> row, String field, Object value) {
    Map<String, Object> changed = new HashMap<>(row);
    changed.put(field, value);
    return changed;
  }

  @Test
  void latenessIsSplitByItsReasonsAndTheCsvIsSafeToOpen() throws Exception {
    bench.now = Bench.at("12:00");
    bench.start(Bench.REPORT.replace("06:00", "01:45"));
    bench.api.commit("tasks", List.of(Map.of("task", "publish", "owner", "=cmd|' /C calc'!A0")));
    List<Map<String, Object>> rows =
        new ArrayList<>(
            IntStream.rangeClosed(4, 30)
                .mapToObj(ago -> Bench.row("publish", ago, "success", "01:00", "01:45"))
                .toList());
    rows.add(Bench.row("publish", 3, "success", "01:00", "02:45"));
    rows.add(
        with(
            Bench.row("publish", 2, "success", "01:30", "02:15"),
            "queued",
            "2026-02-16T01:10:00Z"));
    rows.add(Bench.row("publish", 1, "failed", "01:00", "01:10"));
    rows.add(with(Bench.row("publish", 1, "success", "01:15", "02:00"), "attempt", 2));
    rows.add(Bench.row("publish", 0, "success", "01:00", "01:45"));
    bench.api.commit("runs", rows);
    assertThat(
            bench
                .api
                .send("GET", "/api/v1/attribution.csv?from=2026-02-09&to=2026-02-18", new byte[0])
                .body()
                .lines())
        .containsExactly(
            "\ufeffby,name,nights,late_nights,on_time,failures,late_minutes,late_start,queueing,slow_run,retries,approval,no_slack,delivered,skipped",
            "deadline,report,10,3,0.700,1,105.0,10.0,20.0,60.0,15.0,0.0,0.0,0,0",
            "owner,'=cmd|' /C calc'!A0,10,3,0.700,1,105.0,10.0,20.0,60.0,15.0,0.0,0.0,0,0",
            "task,publish,10,3,0.700,1,105.0,10.0,20.0,60.0,15.0,0.0,0.0,0,0");
  }

  @Test
  void theWeeksDigestComesOnMondayOnce() throws Exception {
    bench.now = Bench.at("07:00") - 2 * DAY;
    bench.start(Bench.REPORT).withHistory().server.step();
    for (int step = 0; step < 16; step++) {
      bench.now = Bench.at("07:00") - 2 * DAY + step * 9L * MINUTE;
      (step == 15 ? bench.restart() : bench).server.step();
    }
    assertThat(hook.events("notice"))
        .extracting(notice -> notice.path("text").asText())
        .containsOnlyOnce("From 2026-02-09 to 2026-02-15, 7 of 7 reports were on time.");
  }

  @Test
  void aCalendarFileIsFollowedAndAYearThatItLacksIsReported() throws Exception {
    Path file = Files.writeString(folder.resolve("days.csv"), "Date;Kind\n2025/10/1;休\n");
    bench
        .start(
            Bench.REPORT.replace("due:", "days: office, due:")
                + "calendars: {office: {files: days.csv}}\n")
        .withHistory()
        .runTo("00:01");
    assertThat(bench.api.get("health").path("warnings").toString())
        .contains("lists no holidays for 2026");
    assertThat(bench.tonight().path("due").asText()).startsWith("2026-02-18");
    Files.writeString(file, "2026-02-18;holiday\n", StandardOpenOption.APPEND);
    bench.runTo("00:04");
    assertThat(bench.api.get("health").path("warnings")).isEmpty();
    assertThat(bench.api.get("deadlines").findValuesAsText("due"))
        .containsExactly("2026-02-19T06:00:00+00:00");
    Cli.run("export", folder.resolve("out"), "--data", bench.data);
    assertThat(
            Cli.run("forecast", folder.resolve("out"), "--at", "2026-02-18T00:04", "--json")
                .json()
                .findValuesAsText("due"))
        .containsExactly("2026-02-19T06:00:00+00:00");
  }

  @Test
  @Timeout(60)
  void aPageFiresInAlertmanagerUntilItsIncidentResolves() throws Exception {
    Path program = Outside.program("prometheus-alertmanager");
    int port;
    port = Outside.freePort();
    Path rules =
        Files.writeString(
            folder.resolve("am.yaml"), "route: {receiver: none}\nreceivers: [{name: none}]\n");
    Process alertmanager =
        new ProcessBuilder(
                program.toString(),
                "--config.file=" + rules,
                "--storage.path=" + folder.resolve("am"),
                "--web.listen-address=127.0.0.1:" + port,
                "--cluster.listen-address=")
            .redirectErrorStream(true)
            .start();
    try {
      BufferedReader log =
          new BufferedReader(new InputStreamReader(alertmanager.getInputStream(), UTF_8));
      while (!log.readLine().contains("Listening on")) {
        Thread.onSpinWait();
      }
      Instant now = Instant.now().minusSeconds(30);
      bench.now = now.getEpochSecond();
      OffsetDateTime due = now.plusSeconds(7200).atOffset(ZoneOffset.UTC);
      Files.writeString(
          bench.config,
          "timezone: UTC\ndeadlines: [{name: report, tasks: [publish], days_after: 0, due: \"%tR\"}]\nchannels: [{name: am, type: alertmanager, url: \"http://127.0.0.1:%d\"}]\n"
              .formatted(due, port));
      Map<String, Object> failure =
          Map.of(
              "task",
              "publish",
              "cycle",
              due.toLocalDate().toString(),
              "state",
              "failed",
              "start",
              now.minusSeconds(9).toString(),
              "end",
              now.toString());
      bench.restart().api.commit("runs", List.of(failure));
      bench.server.step();
      Client alerts = new Client("http://127.0.0.1:" + port, "");
      assertThat(alerts.send("GET", "/api/v2/alerts", new byte[0]).body())
          .contains("\"severity\":\"page\"", "publish failed");
      bench.api.commit("runs", List.of(with(with(failure, "state", "success"), "attempt", 2)));
      bench.now = now.getEpochSecond() + 10;
      bench.server.step();
      assertThat(alerts.send("GET", "/api/v2/alerts", new byte[0]).body().strip()).isEqualTo("[]");
    } finally {
      alertmanager.destroyForcibly().waitFor();
    }
  }
}
