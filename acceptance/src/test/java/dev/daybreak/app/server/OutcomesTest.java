package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.formats.json.Json;
import dev.daybreak.simulation.DbtProject;
import dev.daybreak.watch.people.TeamFilter;
import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.scorecard.LiveScorecard;
import dev.daybreak.watch.scorecard.Scorecard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Everything that looks back reads one record, and no edit changes it. */
class OutcomesTest extends OnBench {
  private static final String HOURLY =
      "timezone: UTC\ndeadlines: [{name: report, tasks: [sync], within: 30m}]\n";

  private String say(String command) throws Exception {
    return Json.MAPPER
        .readTree(bench.api.post("commands", Map.of("text", command)).body())
        .path("text")
        .asText();
  }

  private String read(String path) throws Exception {
    return bench.api.send("GET", path, new byte[0]).body();
  }

  /** Such as "02-18T06:00 late". */
  private List<String> outcomes(String query) throws Exception {
    return Json.items(bench.api.get("occurrences?" + query))
        .map(one -> one.path("due").asText().substring(5, 16) + " " + one.path("outcome").asText())
        .toList();
  }

  private Scorecard scorecard() {
    return LiveScorecard.score(bench.server.watch().context, 30);
  }

  private static Map<String, Object> run(String task, long fired, long seconds) {
    return Map.of(
        "task",
        task,
        "cycle",
        Instant.ofEpochSecond(fired).toString(),
        "state",
        "success",
        "start",
        Instant.ofEpochSecond(fired + 5).toString(),
        "end",
        Instant.ofEpochSecond(fired + seconds).toString());
  }

  @Test
  void aReportThatIsMarkedDeliveredAfterItsDueIsLateByThatMuchEverywhere() throws Exception {
    bench.start(Bench.REPORT).withHistory().server.step();
    bench.now = Bench.at("04:50");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:10")));
    bench.runTo("06:03");
    say("delivered report");
    bench.now = Bench.at("12:00");
    bench.server.step();

    assertThat(bench.api.get("occurrences?from=2026-02-18&to=2026-02-18").toString())
        .isEqualTo(
            "[{\"deadline\":\"report\",\"due\":\"2026-02-18T06:00:00+00:00\",\"outcome\":\"late\",\"landed\":\"2026-02-18T06:03:00+00:00\"}]");
    assertThat(say("reports")).contains("0 of 1", "3m late");
    assertThat(read("/api/v1/attribution.csv?from=2026-02-18&to=2026-02-18"))
        .contains("deadline,report,1,1,0.000,1,3.0,");
    assertThat(scorecard().calls())
        .singleElement()
        .satisfies(call -> assertThat(call.outcome().english()).isEqualTo("3m late"));
  }

  @Test
  void movingADueLeavesThePastAndCountsTodayOnce() throws Exception {
    bench.now = Bench.at("01:42");
    bench.start(Bench.REPORT.replace("06:00", "01:42")).withHistory();
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "success", "01:00", "01:40"),
            Bench.row("publish", 0, "success", "01:40", "01:45")));
    bench.runTo("01:50");
    List<String> before = outcomes("to=2026-02-18");

    bench.start(Bench.REPORT).server.step();
    bench.now = Bench.at("07:00");
    bench.server.step();

    assertThat(before).hasSize(11).allMatch(one -> one.endsWith("01:42 late"));
    assertThat(outcomes("to=2026-02-18")).isEqualTo(before);
    assertThat(outcomes("from=2026-02-19&to=2026-02-19")).containsExactly("02-19T06:00 open");
  }

  @Test
  void aDueThatIsMovedIntoThePastIsLateAtOnce() throws Exception {
    bench.start(Bench.REPORT.replace("06:00", "23:00")).withHistory().server.step();
    bench.now = Bench.at("07:00");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "running", "06:55", "")));
    bench.server.step();

    bench.start(Bench.REPORT).server.step();

    assertThat(outcomes("from=2026-02-17&to=2026-02-18"))
        .containsExactly("02-17T23:00 on_time", "02-18T06:00 missed");
    assertThat(hook.events("page")).hasSize(1);
  }

  @Test
  void aTaskThatIsAddedToADagChangesNoLandingAndWakesNobody() throws Exception {
    bench.start(Bench.REPORT.replace("[publish]", "[\"dag:etl\"]")).withHistory();
    bench.api.commit(
        "tasks",
        Stream.of("load", "publish")
            .map(task -> Map.of("task", task, "groups", "dag:etl"))
            .toList());
    bench.now = Bench.at("02:00");
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "success", "01:00", "01:40"),
            Bench.row("publish", 0, "success", "01:40", "01:45")));
    bench.server.step();

    bench.api.commit("tasks", List.of(Map.of("task", "mail", "groups", "dag:etl")));
    bench.api.commit("edges", List.of(Map.of("upstream", "publish", "downstream", "mail")));
    bench.server.step();
    bench.now = Bench.at("06:30");
    bench.restart().server.step();

    assertThat(outcomes("to=2026-02-18")).hasSize(11).allMatch(one -> one.endsWith("on_time"));
    assertThat(bench.tonight().path("status").asText()).isEqualTo("landed");
    assertThat(hook.events("page")).isEmpty();
  }

  @Test
  void anImportRecordsAllItsDaysAsItsBacktestDoes() throws Exception {
    Path history = Files.createDirectories(folder.resolve("history"));
    Files.writeString(history.resolve("daybreak.yaml"), Bench.REPORT);
    Files.writeString(history.resolve("edges.csv"), "upstream,downstream\n");
    Files.write(
        history.resolve("runs.csv"),
        Stream.concat(
                Stream.of("task,cycle,state,start,end"),
                IntStream.rangeClosed(1, 500)
                    .filter(ago -> ago % 37 != 0)
                    .mapToObj(
                        ago ->
                            Bench.row(
                                "publish",
                                ago,
                                "success",
                                "01:00",
                                ago % 11 == 0 ? "07:00" : "01:45"))
                    .map(
                        row ->
                            Stream.of("task", "cycle", "state", "start", "end")
                                .map(column -> row.get(column).toString())
                                .collect(Collectors.joining(","))))
            .toList());
    Cli.run(
        "backtest",
        history,
        "--from",
        "2024-01-01",
        "--outcomes",
        folder.resolve("outcomes.jsonl"));

    assertThat(Cli.runWith(bench, Map.of(), "import", history, "--data", bench.data).exit())
        .isZero();
    bench.start(Bench.REPORT).server.step();

    List<JsonNode> recorded =
        Json.items(bench.api.get("occurrences?deadline=report&from=2024-01-01&to=2026-02-17"))
            .toList();
    assertThat(recorded).hasSize(500).isEqualTo(Cli.jsonLines(folder.resolve("outcomes.jsonl")));
    assertThat(recorded)
        .filteredOn(one -> one.path("outcome").asText().equals("missed"))
        .hasSize(13);
  }

  @Test
  void twoMissedHoursInAMonthCostAnHourEachAndShowInTheShare() throws Exception {
    bench
        .start(HOURLY)
        .api
        .commit("tasks", List.of(Map.of("task", "sync", "scheduled", "0 * * * *")));
    bench.api.commit(
        "runs",
        LongStream.rangeClosed(1, 720)
            .filter(ago -> ago != 30 && ago != 300)
            .mapToObj(ago -> run("sync", bench.now - ago * HOUR, 600))
            .toList());
    bench.server.step();

    Attribution month =
        Attribution.of(
            bench.server.watch().context,
            LocalDate.of(2026, 1, 19),
            LocalDate.of(2026, 2, 17),
            TeamFilter.ALL);
    assertThat(month.deadlines.get("report").minutes()).isEqualTo(120);
    assertThat(month.deadlines.get("report").share().percent()).isEqualTo("99.7%");
  }

  @Test
  void aCallAtTheFirstScanAfterTheWarningTimeIsInTime() throws Exception {
    bench
        .start(Bench.REPORT.replace("06:00", "01:42").replace("due:", "warning: 30m, due:"))
        .withHistory()
        .server
        .step();
    bench.now = Bench.at("01:12") + 4;
    bench.api.commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    bench.server.step();
    bench.now = Bench.at("02:00");
    bench.server.step();

    assertThat(scorecard().late()).isEqualTo(1);
    assertThat(scorecard().warnedInTime()).isEqualTo(1);
  }

  @Test
  void aRowThatWasObservedInTheFutureDoesNotHideTheFailureAfterIt() throws Exception {
    bench.now = Bench.at("01:05");
    bench.start(Bench.REPORT).withHistory();
    Map<String, Object> running = new HashMap<>(Bench.row("load", 0, "running", "01:00", ""));
    running.put("observed", "2026-02-18T09:05:00Z");
    bench.api.commit("runs", List.of(running));
    bench.runTo("01:10");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:10")));

    assertThat(bench.tonight().path("reason").asText()).contains("load failed");
  }

  @Test
  void whatWasAssumedOutlastsTheRunsThatItCameFrom() throws Exception {
    bench.start(Bench.REPORT).withHistory().server.step();
    // From tonight it starts at 07:00, which a new server would take for the next day's due.
    for (int week = 0; week < 18; week++) {
      bench.pass(7 * DAY);
      int last = -7 * week - 6;
      bench.api.commit(
          "runs",
          IntStream.range(last, last + 7)
              .boxed()
              .flatMap(
                  ago ->
                      Stream.of(
                          Bench.row("load", ago, "success", "07:00", "07:40"),
                          Bench.row("publish", ago, "success", "07:40", "07:45")))
              .toList());
      if (week % 6 == 5) {
        bench.restart().server.step();
      }
    }

    assertThat(outcomes("from=2026-06-14&to=2026-06-23"))
        .hasSize(10)
        .allMatch(one -> one.endsWith("late"));
    assertThat(bench.api.get("health").path("warnings").toString())
        .contains("keep coming later", "scheduled and since");
  }

  @Test
  void aScheduleThatMovesPastItsDueIsLateUntilTheDeadlineSaysWhichDueIsMeant() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("tasks", List.of(Map.of("task", "load", "scheduled", "0 1 * * *")));
    bench.server.step();
    bench.api.commit("tasks", List.of(Map.of("task", "load", "scheduled", "0 7 * * *")));
    bench.server.step();
    bench.now = Bench.at("20:00");
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "success", "07:00", "07:40"),
            Bench.row("publish", 0, "success", "07:40", "07:45")));
    bench.restart().server.step();

    assertThat(outcomes("from=2026-02-17&to=2026-02-19"))
        .containsExactly("02-17T06:00 on_time", "02-18T06:00 late", "02-19T06:00 open");
    assertThat(bench.api.get("health").path("warnings").toString()).contains("cutoff: 0");

    bench.start(Bench.REPORT.replace("due:", "cutoff: 0, due:")).server.step();
    bench.pass(DAY);
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", -1, "success", "07:00", "07:40"),
            Bench.row("publish", -1, "success", "07:40", "07:45")));
    assertThat(outcomes("from=2026-02-18&to=2026-02-20"))
        .containsExactly("02-18T06:00 late", "02-20T06:00 on_time");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dbt", "openlineage"})
  void eachRunOfAnHourlyJobCountsWithNoCycleGiven(String sender) throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines: [{name: report, tasks: [model.shop.revenue], due: \"40 * * * *\"}]\n");
    DbtProject project =
        new DbtProject(0)
            .node("model.shop.orders", "", 4 * MINUTE)
            .node("model.shop.revenue", "", MINUTE, "model.shop.orders");
    for (int ago = 60; ago > 0; ago--) {
      long start = Bench.at("00:00") - ago * HOUR + ago * 7 % 40;
      if (ago != 5 && sender.equals("dbt")) {
        Path target =
            project.build(
                folder.resolve("target"),
                start,
                ago == 3 ? Map.of("model.shop.orders", "deadlock") : Map.of());
        assertThat(
                Cli.runWith(
                        bench,
                        Map.of("DAYBREAK_TOKEN", Bench.TOKEN, "DAYBREAK_URL", bench.server.url()),
                        "dbt",
                        target,
                        "--timeout=0s")
                    .err())
            .isEmpty();
      } else if (ago != 5) {
        Map<String, Object> run = Map.of("runId", new UUID(1, ago).toString());
        for (Map.Entry<String, Long> event :
            Map.of("START", start, ago == 3 ? "FAIL" : "COMPLETE", start + 300).entrySet()) {
          bench.api.commit(
              "lineage",
              Map.of(
                  "eventType",
                  event.getKey(),
                  "eventTime",
                  Instant.ofEpochSecond(event.getValue()).toString(),
                  "run",
                  run,
                  "job",
                  Map.of("namespace", "shop", "name", "model.shop.revenue")));
        }
      }
    }
    bench.server.step();

    assertThat(outcomes("from=2026-02-17&to=2026-02-17"))
        .hasSize(24)
        .filteredOn(one -> !one.endsWith("on_time"))
        .containsExactly("02-17T19:40 missed", "02-17T21:40 missed");
  }

  @Test
  void badDatesAndNamesAreRefused() throws Exception {
    bench.start(Bench.REPORT);

    assertThat(read("/api/v1/occurrences?from=2026-02-18&to=2026-02-17"))
        .contains("must not be before");
    assertThat(read("/api/v1/occurrences?deadline=repart")).contains("repart");
  }
}
