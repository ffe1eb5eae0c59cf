package dev.daybreak.app.cli;

import static dev.daybreak.app.cli.HistoryFolder.at;
import static dev.daybreak.app.cli.HistoryFolder.every;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Deadlines at any rhythm, from the configuration file to the calls. */
class DeadlineKindsTest {
  private static final Duration HOURLY = Duration.ofHours(1);
  private static final Duration DAILY = Duration.ofDays(1);

  @TempDir Path path;
  private HistoryFolder folder;

  @BeforeEach
  void setUp() {
    folder = new HistoryFolder(path).edge("load", "publish");
  }

  private void promise(String keys) {
    folder.deadlines("name: report, tasks: [publish], " + keys);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "due: '40 * * * *' | true",
        "due: '40 * * * *' | false",
        "within: 40m | true",
        "within: 40m | false"
      },
      quoteCharacter = '"')
  void anOutageOfTenHoursIsOneIncidentAndOneCall(String keys, boolean fails) throws IOException {
    promise(keys);
    every(HOURLY, "2026-03-02T00:00", "2026-03-09T01:00").forEach(folder::pipeline);
    every(HOURLY, "2026-03-09T02:00", "2026-03-09T11:00")
        .filter(any -> fails)
        .forEach(fires -> folder.run("load", fires + "Z", "failed", fires, 1));
    every(HOURLY, "2026-03-09T12:00", "2026-03-09T20:00").forEach(folder::pipeline);

    assertThat(folder.calls("2026-03-08"))
        .singleElement()
        .asString()
        .isBetween("2026-03-09T02:01", "2026-03-09T02:30");
    List<JsonNode> told = folder.events("page|joined|notice|resolved", "2026-03-08");
    assertThat(told.stream().map(event -> event.path("incident").asText()).distinct()).hasSize(1);
    assertThat(folder.events("page|joined", "2026-03-08")).hasSize(10);
    assertThat(told.get(told.size() - 1).path("type").asText()).isEqualTo("resolved");
  }

  @Test
  void twoFailuresWithALandingBetweenThemAreTwoCalls() throws IOException {
    promise("within: 40m");
    every(HOURLY, "2026-03-02T00:00", "2026-03-09T09:00")
        .forEach(
            fires -> {
              if (fires.getDayOfMonth() == 9 && (fires.getHour() == 2 || fires.getHour() == 4)) {
                folder.run("load", fires + "Z", "failed", fires, 1);
              } else {
                folder.pipeline(fires);
              }
            });

    assertThat(folder.calls("2026-03-08")).containsExactly("2026-03-09T02:01", "2026-03-09T04:01");
  }

  @Test
  void aDailyDueOverAnHourlyPipelinePromisesTheRunsBeforeItsCutoff() throws IOException {
    promise("due: '07:05', cutoff: 15m");
    every(HOURLY, "2026-03-02T00:00", "2026-03-09T06:00").forEach(folder::pipeline);
    folder.run("load", "2026-03-09T07:00Z", "failed", at("2026-03-09T07:00"), 1);

    assertThat(folder.forecasts("2026-03-09T07:30").get(0).path("landed").asText())
        .startsWith("2026-03-09T06:10");
    assertThat(folder.statuses("2026-03-09T20:00")).containsExactly("2026-03-10T07:05 at_risk");
  }

  @Test
  void checkSaysThatADeadlineHasStoppedBeingMet() throws IOException {
    promise("due: '05:00'");
    every(DAILY, "2026-02-01T01:00", "2026-02-20T01:00").forEach(folder::pipeline);
    every(DAILY, "2026-02-21T04:55", "2026-02-24T04:55").forEach(folder::pipeline);

    assertThat(folder.cli("check").out()).contains("late the last 4 times");
  }

  @Test
  void aFailureOnADayOffDoesNotMakeTheNextWorkingDayLate() throws IOException {
    promise("due: '05:00', days: weekdays");
    every(DAILY, "2026-02-16T01:00", "2026-03-06T01:00").forEach(folder::pipeline);
    folder.run("load", "2026-03-07T01:00Z", "failed", at("2026-03-07T01:00"), 1);
    every(DAILY, "2026-03-08T01:00", "2026-03-10T01:00").forEach(folder::pipeline);

    assertThat(folder.calls("2026-03-01")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3, 2026-03-05T18:00", "1, 2026-03-02T18:00", "-1, 2026-03-31T18:00"})
  void aWorkingDayIsCountedOnTheCalendar(int workingDay, String due) throws IOException {
    promise("due: '18:00', days: office, working_day: " + workingDay);
    folder.setting("calendars: {office: {weekdays: mon-fri, holidays: [2026-03-03]}}");
    every(DAILY, "2026-01-01T09:00", "2026-04-02T09:00")
        .filter(
            fires ->
                !due.startsWith(fires.toLocalDate().toString()) && fires.getDayOfYear() % 30 != 13)
        .forEach(folder::pipeline);

    assertThat(folder.calls("2026-03-01"))
        .isNotEmpty()
        .allSatisfy(call -> assertThat(call).startsWith(due.substring(0, 10)).isLessThan(due));
  }

  @Test
  void aMonthlyCloseOnAWorkingDayIsMissedWhenItDoesNotRun() throws IOException {
    promise("due: '18:00', days: weekdays, working_day: 3");
    Stream.of("2025-10-03", "2025-11-05", "2025-12-03", "2026-01-05", "2026-02-04", "2026-04-03")
        .forEach(date -> folder.pipeline(at(date + "T09:00")));

    assertThat(folder.calls("2026-01-01"))
        .isNotEmpty()
        .allSatisfy(call -> assertThat(call).startsWith("2026-03-04"));
  }

  @Test
  void freshnessOutlastsALostRunAndIsNotRestoredByABackfill() throws IOException {
    promise("fresh: 3h30m");
    every(HOURLY, "2026-03-02T00:00", "2026-03-09T01:00")
        .filter(fires -> !fires.equals(at("2026-03-08T12:00")))
        .forEach(folder::pipeline);
    folder.row(
        "publish",
        "2026-03-05T00:00Z",
        "success",
        "2026-03-09T03:00",
        "2026-03-09T03:05",
        "backfill");
    every(HOURLY, "2026-03-09T07:00", "2026-03-09T09:00").forEach(folder::pipeline);

    assertThat(folder.statuses("2026-03-08T12:50")).containsExactly("2026-03-08T14:40 on_track");
    assertThat(folder.statuses("2026-03-09T04:45")).containsExactly("2026-03-09T04:40 late");
    assertThat(folder.calls("2026-03-08"))
        .singleElement()
        .asString()
        .isBetween("2026-03-09T04:00", "2026-03-09T04:30");
  }

  @Test
  void freshnessDoesNotAgeOnDaysOff() throws IOException {
    promise("fresh: 20h, days: weekdays");
    every(Duration.ofHours(12), "2026-02-09T06:00", "2026-03-10T18:00")
        .filter(fires -> fires.getDayOfWeek().getValue() <= 5)
        .forEach(folder::pipeline);

    assertThat(folder.statuses("2026-03-08T12:00")).containsExactly("2026-03-09T14:10 on_track");
    assertThat(folder.calls("2026-03-01")).isEmpty();
  }

  @Test
  void dataThatOnlyATriggerRefreshesCallsAtTheWarningTime() throws IOException {
    promise("fresh: 12h");
    LocalDateTime fires = at("2026-03-01T00:00");
    for (Random random = new Random(1);
        fires.isBefore(at("2026-03-09T00:00"));
        fires = fires.plusMinutes(60 + random.nextInt(500))) {
      folder.pipeline(fires);
    }
    folder.pipeline(fires).pipeline(fires.plusHours(20));

    assertThat(folder.events("page|notice", "2026-03-05"))
        .extracting(event -> event.path("at").asText().substring(0, 16))
        .containsExactly(fires.plusMinutes(10).plusHours(11).toString());
  }

  @Test
  void aPipelineThatOnlyApiCallsStartIsWatchedFromEachCall() throws IOException {
    promise("within: 30m");
    Stream.of("2026-03-02T09:13", "2026-03-03T14:40", "2026-03-05T11:02", "2026-03-09T10:00")
        .map(HistoryFolder::at)
        .forEach(
            fires ->
                folder
                    .row("load", fires + "Z", "success", fires, fires.plusMinutes(5), "manual")
                    .row(
                        "publish",
                        fires + "Z",
                        "success",
                        fires.plusMinutes(5),
                        fires.plusMinutes(10),
                        "manual"));
    folder.row(
        "load", "2026-03-06T16:20Z", "failed", "2026-03-06T16:20", "2026-03-06T16:21", "manual");

    assertThat(folder.calls("2026-03-04"))
        .singleElement()
        .asString()
        .isBetween("2026-03-06T16:21", "2026-03-06T16:50");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anHourlyJobThatNamesEveryRunForTheDateIsStillWatchedEachHour(boolean stated)
      throws IOException {
    folder.deadlines(
        "name: report, tasks: [load], due: '40 * * * *'",
        "name: daily, tasks: [publish], due: '07:00'");
    if (stated) {
      folder.scheduled("load", "0 * * * *");
    }
    every(HOURLY, "2026-03-02T00:00", "2026-03-10T09:00")
        .filter(fires -> !fires.equals(at("2026-03-09T14:00")))
        .forEach(fires -> folder.run("load", fires.toLocalDate(), "success", fires, 5));
    every(DAILY, "2026-03-02T06:10", "2026-03-10T06:10")
        .forEach(fires -> folder.run("publish", fires.toLocalDate(), "success", fires, 5));

    assertThat(folder.calls("2026-03-08"))
        .singleElement()
        .asString()
        .isBetween("2026-03-09T14:00", "2026-03-09T14:40");
  }

  @Test
  void aScheduleThatNeverFiresIsUnknownAndSaysWhy() throws IOException {
    promise("due: '05:00'");
    every(DAILY, "2026-02-16T01:00", "2026-03-06T01:00").forEach(folder::pipeline);
    folder.scheduled("load", "0 0 31 2 *");

    assertThat(folder.statuses("2026-03-09T03:00")).containsExactly("2026-03-09T05:00 unknown");
    assertThat(folder.forecasts("2026-03-09T03:00").get(0).path("reason").asText())
        .contains("0 0 31 2 *", "never fires");
    assertThat(folder.cli("check").out()).contains("Schedule never fires");
  }

  @Test
  void aScheduleThatHistoryContradictsIsBelievedAndReported() throws IOException {
    promise("due: '09:00'");
    every(DAILY, "2026-02-16T05:00", "2026-03-08T05:00")
        .forEach(
            fires ->
                folder
                    .run("load", fires.toLocalDate(), "success", fires, 5)
                    .run("publish", fires.toLocalDate(), "success", fires.plusMinutes(5), 5));
    folder.scheduled("load", "0 1 * * *");

    assertThat(folder.forecasts("2026-03-09T00:30").get(0).path("p50").asText())
        .isBetween("2026-03-09T01:08", "2026-03-09T01:13");
    assertThat(folder.cli("check").out())
        .contains("Schedule disagrees with history", "load: 0 1 * * *");
  }

  @Test
  void aReportIsNotLateBeforeItExisted() throws IOException {
    promise("due: '05:00'");
    every(DAILY, "2026-02-09T01:00", "2026-03-02T01:00")
        .forEach(fires -> folder.run("load", fires + "Z", "success", fires, 5));
    every(DAILY, "2026-03-03T01:00", "2026-03-09T01:00").forEach(folder::pipeline);

    assertThat(folder.cli("check").out()).contains("Met 7 of 7 times");
    assertThat(folder.calls("2026-02-12")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      warning: 1h                             | one of due, within and fresh
      due: '05:00', within: 1h                | only one of due, within and fresh
      due: '* * * * *'                        | limit of every five minutes
      due: ['05:00', '05:02']                 | limit of every five minutes
      due: '0 0 31 2 *'                       | never due
      due: '0 25 * * *'                       | is not a schedule
      due: 'every 3 hours'                    | neither a time nor a cron
      within: 45                              | write a number and a unit
      fresh: 1m                               | limit of five minutes
      within: 1h, days_after: 1               | goes only with due
      due: '05:00', working_day: 3            | add days: weekdays
      due: '05:00', days: weekdays, working_day: 0 | counted from 1
      """)
  void aPromiseThatMakesNoSenseIsRefusedWithItsLine(String keys, String message)
      throws IOException {
    promise(keys);

    Cli check = folder.cli("check");

    assertThat(check.exit()).isEqualTo(2);
    assertThat(check.err()).contains("line 3", message);
  }

  @Test
  void aFileInAnotherEncodingIsReadOnceTheKeyNamesIt() throws IOException {
    folder.deadlines("name: report, tasks: [发布], due: '05:00'").cli("check");
    Files.writeString(
        path.resolve("runs.csv"),
        "task,cycle,state,start,end\n发布,2026-03-09,成功,2026-03-09 01:00,2026-03-09 01:10\n",
        Charset.forName("GBK"));

    assertThat(Cli.run("check", path).err()).contains("not UTF-8", "encoding: GBK");
    Files.writeString(path.resolve("daybreak.yaml"), "encoding: gbk\n", StandardOpenOption.APPEND);
    assertThat(Cli.run("check", path).out()).contains("Met 1 of 1 time");
  }

  @Test
  void initSuggestsWithinForAPipelineThatRunsOften() throws IOException {
    List<LocalDateTime> hours = every(HOURLY, "2026-03-02T00:00", "2026-03-06T00:00").toList();
    Path runs =
        Files.write(
            path.resolve("dag_run.csv"),
            Stream.concat(
                    Stream.of("dag_id,run_id,logical_date,run_type"),
                    hours.stream().map(hour -> "clicks," + hour + "," + hour + ",scheduled"))
                .toList());
    Path instances =
        Files.write(
            path.resolve("task_instance.csv"),
            Stream.concat(
                    Stream.of("dag_id,task_id,run_id,state,start_date,end_date"),
                    hours.stream()
                        .map(
                            hour ->
                                "clicks,publish,"
                                    + hour
                                    + ",success,"
                                    + hour.plusHours(1)
                                    + ","
                                    + hour.plusMinutes(72)))
                .toList());

    Cli.run(
        "init",
        path.resolve("out"),
        "--task-instances",
        instances,
        "--dag-runs",
        runs,
        "--timezone",
        "UTC");

    assertThat(path.resolve("out/daybreak.yaml")).content().contains("within: 30m");
    assertThat(Cli.run("check", path.resolve("out")).out()).contains("Met 97 of 97 times");
  }
}
