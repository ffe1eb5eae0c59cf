package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Occurrences as a server shows and keeps them. */
class OccurrencesTest extends OnBench {
  private static final String HOURLY =
      "timezone: UTC\ndeadlines: [{name: clicks, tasks: [clicks], due: \"40 * * * *\"}]\n";

  private static Map<String, Object> hourly(long fires, String state) {
    return Map.of(
        "task",
        "clicks",
        "cycle",
        "auto",
        "attempt",
        "auto",
        "state",
        state,
        "start",
        Instant.ofEpochSecond(fires).toString(),
        "end",
        Instant.ofEpochSecond(fires + 300).toString());
  }

  private String page(String path) throws Exception {
    return bench.api.send("GET", path, new byte[0]).body();
  }

  private String ask(String command) throws Exception {
    return bench.api.post("commands", Map.of("text", command)).body();
  }

  @Test
  void anHourlyJobThatReportsItselfIsWatchedEveryHour() throws Exception {
    bench.now = Bench.at("02:10");
    bench
        .start(HOURLY)
        .api
        .commit(
            "runs",
            LongStream.rangeClosed(-72, 2)
                .mapToObj(hour -> hourly(Bench.at("00:00") + hour * HOUR, "success"))
                .toList());
    bench.runTo("03:06");
    bench.api.commit("runs", List.of(hourly(Bench.at("03:00"), "failed")));
    bench.runTo("05:45");

    assertThat(hook.events("page"))
        .singleElement()
        .satisfies(
            page ->
                assertThat(page.at("/deadlines/0/due").asText()).startsWith("2026-02-18T03:40"));
    assertThat(ask("status")).containsOnlyOnce("clicks: LATE, due 05:40");
    assertThat(ask("reports")).contains("MISSING", "3 of 6 on time today");
  }

  @Test
  void dataThatWasStaleLongBeforeItWasWatchedPages() throws Exception {
    bench
        .start("timezone: UTC\ndeadlines: [{name: stock, tasks: [clicks], fresh: 3h}]\n")
        .api
        .commit(
            "runs",
            LongStream.rangeClosed(-72, -26)
                .mapToObj(hour -> hourly(Bench.at("00:00") + hour * HOUR, "success"))
                .toList());
    bench.runTo("00:40");
    assertThat(hook.events("page")).as("while newer rows may be on their way").isEmpty();
    bench.runTo("00:46");
    assertThat(hook.events("page")).hasSize(1);
  }

  @Test
  void aReportThatIsStillLateInTheEveningIsLateInEveryAnswer() throws Exception {
    bench.start(Bench.REPORT).withHistory().runTo("00:01");
    bench.now = Bench.at("22:00");

    assertThat(ask("status")).contains("report: LATE, due 06:00");
    assertThat(ask("why report")).contains("report: LATE, due 06:00");
  }

  @Test
  void aStepThatIsDueAfterMidnightDoesNotShowYesterdaysRunAsDone() throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines: [{name: report, tasks: [publish], due: \"23:30\", steps: {mailed: {task: mail, by: \"00:30\"}}}]\n");
    bench.api.commit(
        "runs",
        IntStream.rangeClosed(1, 10)
            .boxed()
            .flatMap(
                ago ->
                    Stream.of(
                        Bench.row("publish", ago, "success", "22:00", "23:00"),
                        Bench.row("mail", ago, "success", "23:40", "23:45")))
            .toList());
    bench.now = Bench.at("09:00");

    assertThat(ask("reports"))
        .contains("mailed on track, due Thu 2026-02-19 00:30")
        .doesNotContain("done");
  }

  @Test
  void aRowFromTheFutureIsWithdrawnByTheFailureThatFollowsIt() throws Exception {
    bench.now = Bench.at("01:15");
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "success", "01:00", "02:40")));
    bench.restart().api.commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:10")));

    assertThat(bench.tonight().path("status").asText()).isEqualTo("at_risk");
    bench.now = Bench.at("02:41");
    assertThat(bench.restart().tonight().path("reason").asText()).contains("load failed at 01:10");
  }

  @Test
  void aRowFromTheFutureDoesNotHideTheFailureBeforeIt() throws Exception {
    bench.now = Bench.at("01:15");
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:10")));
    bench.api.commit("runs", List.of(Bench.row("load", 0, "success", "01:00", "09:40")));

    assertThat(bench.restart().tonight().path("reason").asText()).contains("load failed at 01:10");
  }

  @Test
  void aScheduleThatBecomesHourlyWakesNobodyForTheHoursBefore() throws Exception {
    bench.now = Bench.at("00:10");
    bench
        .start(HOURLY)
        .api
        .commit("tasks", List.of(Map.of("task", "clicks", "scheduled", "0 0 * * *")));
    bench.api.commit(
        "runs",
        LongStream.rangeClosed(-9, 0)
            .mapToObj(day -> hourly(Bench.at("00:00") + day * DAY, "success"))
            .toList());
    bench.runTo("03:45");
    bench.api.commit("tasks", List.of(Map.of("task", "clicks", "scheduled", "0 * * * *")));
    bench.runTo("03:59");

    assertThat(hook.events("page")).isEmpty();
    bench.runTo("04:40");
    assertThat(hook.events("page")).hasSize(1);
  }

  @Test
  void aScheduleThatNeverFiresIsAWarningAndNotWell() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("tasks", List.of(Map.of("task", "load", "scheduled", "0 0 31 2 *")));
    bench.runTo("00:02");

    assertThat(bench.tonight().path("status").asText()).isEqualTo("unknown");
    assertThat(bench.api.get("health").path("warnings").toString()).contains("never fires");
    assertThat(page("/metrics")).containsPattern("daybreak_deadline_ok\\{deadline=\"report\"} 0");
  }

  @Test
  void theLargestNumbersThatAreAcceptedSurviveDecisionsAndAnExport() throws Exception {
    bench.now = Bench.at("01:15");
    bench.start(Bench.REPORT).withHistory();
    bench.api.commit("tasks", List.of(Map.of("task", "load", "retries", Integer.MAX_VALUE)));
    bench.api.commit(
        "edges",
        List.of(
            Map.of(
                "upstream",
                "other",
                "downstream",
                "far",
                "offset",
                "-400d",
                "span",
                "399d86399s")));
    Map<String, Object> last = new HashMap<>(Bench.row("load", 0, "failed", "01:00", "01:10"));
    last.put("attempt", Integer.MAX_VALUE);
    bench.api.commit(
        "runs",
        List.of(
            last,
            Map.of("task", "far", "cycle", "2199-12-31T23:59:59-18:00", "state", "waiting"),
            Map.of("task", "far", "cycle", "1971-01-01T00:00:00+18:00", "state", "waiting")));
    last.putAll(
        Map.of("attempt", "auto", "start", "2026-02-18T01:12:00Z", "end", "2026-02-18T01:13:00Z"));

    assertThat(bench.api.post("runs", List.of(last)).statusCode()).isEqualTo(400);
    bench.runTo("05:30");
    assertThat(hook.events("page")).hasSize(1);
    Cli.run("export", folder.resolve("out"), "--data", bench.data);
    Cli check = Cli.run("check", folder.resolve("out"));
    assertThat(check.exit()).as(check.err()).isZero();
  }
}
