package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Outside;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Airflow 3, read with its viewer account. */
@Tag("airflow")
class RealAirflowTest {
  private static final String URL = "http://127.0.0.1:18080";

  @TempDir static Path home;
  private static Path rig;
  private static Client admin;

  @TempDir Path folder;

  private static void rig(String script, Path where) throws Exception {
    Outside.output("env", "AF=" + where, rig.resolve(script));
  }

  @BeforeAll
  @Timeout(900)
  static void runTheNight() throws Exception {
    rig = Outside.shared("airflow-rig");
    Path installed = Path.of(System.getProperty("java.io.tmpdir"), "airflow-rig");
    if (!Files.exists(installed.resolve("env3/bin/airflow"))) {
      Outside.program("micromamba");
      rig("install.sh", installed);
    }
    Files.createSymbolicLink(home.resolve("env3"), installed.resolve("env3"));
    rig("start.sh", home);
    String token =
        Json.MAPPER
            .readTree(
                new Client(URL, "")
                    .send(
                        "POST",
                        "/auth/token",
                        "{\"username\":\"admin\",\"password\":\"admin-test\"}".getBytes(UTF_8),
                        "Content-Type",
                        "application/json")
                    .body())
            .path("access_token")
            .asText();
    admin = new Client(URL, token);
    for (String dag : List.of("export", "dashboard", "ingest", "report")) {
      while (admin
              .send(
                  "PATCH",
                  "/api/v2/dags/" + dag + "?update_mask=is_paused",
                  "{\"is_paused\":false}".getBytes(UTF_8),
                  "Content-Type",
                  "application/json")
              .statusCode()
          != 200) {
        Thread.sleep(500);
      }
    }
  }

  @AfterAll
  static void stopAirflow() throws Exception {
    if (Files.exists(home.resolve("home3/pids"))) {
      rig("stop.sh", home);
    }
  }

  @Test
  @Timeout(400)
  void theFailureOfAnUploadReachesTheWebhookAsOnePage() throws Exception {
    ZoneId zone = ZoneId.of("Asia/Shanghai");
    // Airflow runs the cycle of the last 03:00 now, so that is the night which must be due.
    ZonedDateTime due = ZonedDateTime.now(zone).plusMinutes(90).truncatedTo(ChronoUnit.MINUTES);
    long daysAfter =
        ChronoUnit.DAYS.between(
            ZonedDateTime.now(zone).minusHours(3).toLocalDate(), due.toLocalDate());
    Map<String, String> environment =
        Map.of("DAYBREAK_TOKEN", Bench.TOKEN, "AIRFLOW_PASSWORD", "monitor-test");
    try (Hook hook = new Hook()) {
      Path config =
          Files.writeString(
              folder.resolve("config.yaml"),
              hook.yaml()
                  + """
          timezone: Asia/Shanghai
          deadlines: [{name: export, tasks: [export.notify], due: "%s", days_after: %d}]
          sources: [{name: prod, type: airflow, url: "%s", username: monitor, password: "${AIRFLOW_PASSWORD}", every: 2s, steer: {username: admin, password: admin-test}}]
          """
                      .formatted(due.toLocalTime(), daysAfter, URL));
      while (!admin
          .send("GET", "/api/v2/dags/~/dagRuns/~/taskInstances?state=running", new byte[0])
          .body()
          .contains("extract")) {
        Thread.sleep(200);
      }
      try (Server server =
          new Server(config, folder.resolve("data"), 0, InstantSource.system(), environment)
              .start()) {
        hook.await(
            Duration.ofMinutes(5),
            () ->
                hook.events("notice").stream()
                    .anyMatch(notice -> notice.path("culprit").asText().equals("export.upload")));
        Client api = new Client(server.url(), Bench.TOKEN);
        assertThat(api.edges())
            .contains(
                "ingest.publish > report.wait_ingest -1h",
                "report.trigger_export > export.prepare",
                "ingest.publish > dashboard.refresh");
        assertThat(api.states("ingest.transform.extract")).containsExactly("success", "failed");
        assertThat(hook.events("page"))
            .extracting(page -> page.path("culprit").asText())
            .containsExactly("export.upload");

        Function<String, String> ask =
            words ->
                Cli.runWith(
                        InstantSource.system(), environment, "ask", "--url", server.url(), words)
                    .toString();
        assertThat(ask.apply(OnCall.code(ask.apply("retry upload"))))
            .contains("Retry: export.upload");
        hook.await(Duration.ofMinutes(2), () -> hook.events("page").size() == 2);
        assertThat(hook.events("page").get(1).path("text").asText()).contains("the retry failed");
        assertThat(api.get("runs?task=export.upload").findValuesAsText("cycle").stream().distinct())
            .hasSize(1);
        assertThat(ask.apply(OnCall.code(ask.apply("run wait_ingest"))))
            .contains("Run: report.wait_ingest");
      }
    }
    Cli init =
        Cli.runWith(
            InstantSource.system(),
            environment,
            "init",
            folder.resolve("new"),
            "--airflow",
            URL,
            "--username",
            "monitor");
    assertThat(init.out()).contains("16 tasks, 15 edges", "waits for ingest at -1h, from its log");
    assertThat(Cli.run("check", folder.resolve("new")).exit()).isZero();
    assertThat(Cli.run("backtest", folder.resolve("new")).exit()).isZero();
  }
}
