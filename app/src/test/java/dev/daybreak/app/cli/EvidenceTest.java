package dev.daybreak.app.cli;

import static dev.daybreak.app.cli.HistoryFolder.at;
import static dev.daybreak.app.cli.HistoryFolder.every;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What does not count as a landing, as one cause, or as a reason for a wild forecast. */
class EvidenceTest {
  private static final Duration DAILY = Duration.ofDays(1);
  private static final LocalDateTime TONIGHT = at("2026-03-09T01:00");

  @TempDir Path path;
  private HistoryFolder folder;

  @BeforeEach
  void setUp() {
    folder = new HistoryFolder(path).deadlines("name: report, tasks: [publish], due: '05:00'");
  }

  private static Stream<LocalDateTime> earlierNights() {
    return every(DAILY, "2026-02-16T01:00", "2026-03-08T01:00");
  }

  private void run(String task, LocalDateTime night, String state, int startsAfter, int minutes) {
    folder.run(task, night.toLocalDate(), state, night.plusMinutes(startsAfter), minutes);
  }

  private void cronChain() {
    folder
        .edge("load", "build")
        .edge("build", "publish")
        .scheduled("load", "0 1 * * *")
        .scheduled("build", "0 2 * * *")
        .scheduled("publish", "0 3 * * *");
    earlierNights().forEach(night -> run("load", night, "success", 0, 30));
    Stream.concat(earlierNights(), Stream.of(TONIGHT))
        .forEach(
            night -> {
              run("build", night, "success", 60, 30);
              run("publish", night, "success", 120, 30);
            });
  }

  @Test
  void aCronChainHasNotLandedIfItsMiddleRanBeforeItsFirstTaskEnded() throws IOException {
    cronChain();
    run("load", TONIGHT, "success", 0, 80);

    assertThat(folder.statuses("2026-03-09T04:00")).containsExactly("2026-03-09T05:00 at_risk");
    assertThat(folder.forecasts("2026-03-09T04:00").get(0).path("reason").asText())
        .contains("build ran before its upstream tasks had succeeded");
    run("build", TONIGHT, "success", 160, 30);
    run("publish", TONIGHT, "success", 190, 30);
    assertThat(folder.forecasts("2026-03-09T04:50").get(0).path("landed").asText())
        .startsWith("2026-03-09T04:40");
  }

  @Test
  void aCronChainHasNotLandedIfItsFirstTaskNeverRanUnlessTheDeadlineAllowsIt() throws IOException {
    cronChain();

    assertThat(folder.forecasts("2026-03-09T04:00").get(0).path("culprit").asText())
        .isEqualTo("load");
    folder.deadlines("name: report, tasks: [publish], due: '05:00', allow_failed_upstream: true");
    assertThat(folder.statuses("2026-03-09T04:00")).containsExactly("2026-03-09T05:00 landed");
  }

  @Test
  void aMappedTaskWithFarFewerPartsIsUnknownForAWhileAndThenLandsWithANotice() throws IOException {
    Stream.concat(earlierNights(), Stream.of(TONIGHT, TONIGHT.plusDays(1)))
        .forEach(
            night -> {
              for (int part = 0; part < (night.equals(TONIGHT) ? 3 : 30); part++) {
                folder.row(
                    "publish",
                    night.toLocalDate(),
                    "success",
                    night.plusMinutes(part),
                    night.plusMinutes(part + 1L),
                    "",
                    part);
              }
            });

    assertThat(folder.statuses("2026-03-09T01:20")).containsExactly("2026-03-09T05:00 unknown");
    assertThat(folder.statuses("2026-03-09T02:10")).containsExactly("2026-03-09T05:00 landed");
    assertThat(folder.events("page|notice", "2026-03-09"))
        .extracting(event -> event.path("text").asText())
        .singleElement()
        .asString()
        .contains("had only 3 parts");
  }

  @ParameterizedTest
  @CsvSource({"skipped, was skipped", "success, took only 0s, where it usually takes 43m"})
  void aLandingOverALoadThatDidNoWorkIsANotice(String state, String words) throws IOException {
    folder.edge("load", "publish");
    earlierNights()
        .forEach(
            night -> {
              run("load", night, "success", 0, 43);
              run("publish", night, "success", 43, 5);
            });
    run("load", TONIGHT, state, 0, 0);
    run("publish", TONIGHT, "success", 0, 5);
    run("load", TONIGHT.plusDays(1), "success", 0, 43);

    assertThat(folder.events("page|notice", "2026-03-09"))
        .extracting(event -> event.path("text").asText())
        .singleElement()
        .asString()
        .contains("report has landed, but load " + words);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void pipelinesWithNoTaskInCommonEachGetTheirOwnCall(boolean neverStart) throws IOException {
    // Otherwise each is simply too slow for its due, so that neither has a culprit.
    folder.deadlines(
        "name: early, tasks: [first], due: '" + (neverStart ? "06:00" : "02:20") + "'",
        "name: later, tasks: [second], due: '" + (neverStart ? "09:00" : "05:20") + "'");
    every(DAILY, "2026-02-16T01:00", "2026-03-10T01:00")
        .filter(night -> !(neverStart && night.equals(TONIGHT)))
        .forEach(
            night -> {
              run("first", night, "success", 0, 90);
              run("second", night, "success", 180, 90);
            });

    Map<String, Set<String>> deadlinesByIncident = new HashMap<>();
    folder
        .events("page|joined|notice", "2026-03-09")
        .forEach(
            event ->
                deadlinesByIncident
                    .computeIfAbsent(event.path("incident").asText(), id -> new HashSet<>())
                    .addAll(event.findValuesAsText("deadline")));

    assertThat(deadlinesByIncident.values())
        .isNotEmpty()
        .allSatisfy(deadlines -> assertThat(deadlines).hasSize(1));
    assertThat(folder.events("page", "2026-03-09"))
        .flatExtracting(page -> page.findValuesAsText("deadline"))
        .contains("early", "later");
  }

  @ParameterizedTest
  @CsvSource({
    "success, 2026-03-01T01:00, 2026-03-08T20:00",
    "success, 2001-01-01T00:00, 2026-03-01T01:10",
    "success, 0001-01-01T00:00:00Z, 2026-03-01T01:10",
    "failed, 2026-03-01T01:00, 2026-03-01T01:00:01",
    "success, 2026-03-07T12:00, 2026-03-07T12:10"
  })
  void noSingleOddRowMovesAWeeklyForecastByMoreThanHours(String state, String start, String end)
      throws IOException {
    every(Duration.ofDays(7), "2026-02-08T01:00", "2026-02-22T01:00")
        .forEach(night -> run("publish", night, "success", 0, 10));
    folder.scheduled("publish", "0 1 * * 0").row("publish", "2026-03-01", state, start, end);
    run("publish", at("2026-03-08T01:00"), "success", 0, 10);

    JsonNode forecast = folder.forecasts("2026-03-15T00:30").get(0);

    assertThat(forecast.path("p50").asText()).isBetween("2026-03-15T01:05", "2026-03-15T01:30");
    assertThat(forecast.path("p90").asText()).isLessThan("2026-03-15T09:00");
  }

  @ParameterizedTest
  @CsvSource({"success, landed", "failed, late"})
  void aDailyCronJobDoesNotLandOverAFailedHour(String state, String status) throws IOException {
    folder
        .edge("feed", "publish,-1d")
        .scheduled("feed", "5 * * * *")
        .scheduled("publish", "0 1 * * *");
    every(Duration.ofHours(1), "2026-02-15T00:05", "2026-03-09T04:05")
        .forEach(
            hour ->
                folder.run(
                    "feed",
                    hour + "Z",
                    hour.equals(at("2026-03-08T14:05")) ? state : "success",
                    hour,
                    10));
    Stream.concat(earlierNights(), Stream.of(TONIGHT))
        .forEach(night -> run("publish", night, "success", 0, 20));

    assertThat(folder.statuses("2026-03-09T05:01")).containsExactly("2026-03-09T05:00 " + status);
  }

  @Test
  void aMonthEndIsNotLandedByTheRunThatMissedTheMonthBefore() throws IOException {
    folder
        .deadlines("name: close, tasks: [publish], due: '18:00', days: weekdays, working_day: -1")
        .scheduled("publish", "0 6 L * *");
    Stream.of("2025-10-31", "2025-11-30", "2025-12-31", "2026-01-31")
        .forEach(day -> run("publish", at(day + "T06:00"), "success", 0, 20));

    assertThat(folder.statuses("2026-02-27T18:01")).contains("2026-02-27T18:00 late");
  }

  @Test
  void dataThatStaysStaleCallsEveryTwelveHoursAndNoOtherTaskCountsAsOnTime() throws IOException {
    folder.deadlines("name: stock, tasks: [dead, alive], fresh: 3h");
    every(Duration.ofHours(1), "2026-03-01T00:00", "2026-03-09T12:00")
        .forEach(
            hour -> {
              folder.run("alive", hour + "Z", "success", hour, 5);
              if (hour.isBefore(at("2026-03-08T00:30"))) {
                folder.run("dead", hour + "Z", "success", hour, 5);
              }
            });

    assertThat(folder.calls("2026-03-07"))
        .extracting(call -> call.substring(0, 13))
        .containsExactly("2026-03-08T03", "2026-03-08T15", "2026-03-09T03");
    assertThat(folder.cli("check").out()).contains("Met 169 of 170");
  }

  @Test
  void aRunThatHasBeenMissingForWeeksIsNotForecastWeeksAhead() throws IOException {
    every(Duration.ofDays(7), "2026-01-04T01:00", "2026-02-22T01:00")
        .forEach(night -> run("publish", night, "success", 0, 10));

    assertThat(folder.forecasts("2026-03-13T12:00").findValuesAsText("p90"))
        .hasSize(2)
        .allMatch(time -> time.startsWith("2026-03-13"));
  }
}
