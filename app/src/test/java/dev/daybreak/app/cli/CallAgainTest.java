package dev.daybreak.app.cli;

import static dev.daybreak.app.cli.HistoryFolder.at;
import static dev.daybreak.app.cli.HistoryFolder.every;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a backtest calls again, and when it does not. */
class CallAgainTest {
  private static final Duration HOURLY = Duration.ofHours(1);

  @TempDir Path path;
  private HistoryFolder folder;

  @BeforeEach
  void setUp() {
    folder = new HistoryFolder(path).edge("load", "publish");
  }

  private void hourly() {
    folder.deadlines("name: report, tasks: [publish], due: '30 * * * *'");
    every(HOURLY, "2026-03-02T00:00", "2026-03-08T23:00").forEach(folder::pipeline);
  }

  private void nightly() {
    folder.deadlines("name: report, tasks: [publish], due: '01:40'");
    every(Duration.ofDays(1), "2026-02-16T01:00", "2026-03-08T01:00").forEach(folder::pipeline);
  }

  private void slow(LocalDateTime fires) {
    folder
        .run("load", fires + "Z", "success", fires, 35)
        .run("publish", fires + "Z", "success", fires.plusMinutes(35), 5);
  }

  private void fails(Duration step, String first, String last) {
    every(step, first, last)
        .forEach(
            start ->
                folder.row("load", "2026-03-09T01:00Z", "failed", start, start.plusSeconds(30)));
  }

  @Test
  void aRetryLoopCallsOnceAndSendsOneNotice() throws IOException {
    nightly();
    fails(Duration.ofMinutes(1), "2026-03-09T01:00", "2026-03-09T04:00");

    assertThat(folder.calls("2026-03-09")).hasSize(1);
    assertThat(folder.events("notice|resolved", "2026-03-09")).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void failedRetriesCallThreeTimesInTwelveHoursAndSaySo() throws IOException {
    nightly();
    fails(Duration.ofMinutes(20), "2026-03-09T01:00", "2026-03-09T12:00");

    List<JsonNode> pages = folder.events("page", "2026-03-09");
    assertThat(pages).hasSize(3);
    assertThat(pages.get(2).path("text").asText()).contains("the retry failed", "third call");
  }

  @Test
  void aReportThatIsLateEveryHourIsOneIncidentAndCallsEveryTwelveHours() throws IOException {
    hourly();
    every(HOURLY, "2026-03-09T00:00", "2026-03-10T20:00").forEach(this::slow);
    every(HOURLY, "2026-03-10T21:00", "2026-03-10T23:00").forEach(folder::pipeline);

    List<JsonNode> pages = folder.events("page", "2026-03-09");
    assertThat(pages).hasSize(4);
    assertThat(pages.stream().map(page -> page.path("incident")).distinct()).hasSize(1);
    assertThat(folder.events("resolved", "2026-03-09"))
        .singleElement()
        .satisfies(one -> assertThat(one.path("at").asText()).startsWith("2026-03-10T21:1"));
    assertThat(folder.events("notice", "2026-03-09")).hasSizeLessThan(10);
  }

  @Test
  void aTaskThatFailsEveryOtherHourCallsThreeTimesAndEachMissIsStillTold() throws IOException {
    hourly();
    every(Duration.ofHours(2), "2026-03-09T00:00", "2026-03-09T10:00")
        .forEach(
            fires -> {
              folder.run("load", fires + "Z", "failed", fires, 1);
              folder.pipeline(fires.plusHours(1));
            });

    assertThat(folder.calls("2026-03-09")).hasSize(3);
    assertThat(folder.events("page|joined", "2026-03-09")).hasSize(6);
  }

  @Test
  void aMissNeedsNobodyOnceALaterOccurrenceHasLanded() throws IOException {
    hourly();
    folder
        .run("load", "2026-03-09T00:00Z", "failed", at("2026-03-09T00:00"), 1)
        .pipeline(at("2026-03-09T01:00"));

    assertThat(folder.statuses("2026-03-09T01:09")).contains("2026-03-09T00:30 late");
    assertThat(folder.statuses("2026-03-09T01:11")).containsExactly("2026-03-09T01:30 landed");
  }
}
