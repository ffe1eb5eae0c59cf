package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A server watches {@link TroubledFlinkJobs}, each of which must finish a cycle within a minute.
 */
@Timeout(300)
class TroubledStreamsTest extends OnBench {
  private static final String FILE = "troubled-flink-jobs.json.gz";
  private static final List<String> STREAMS =
      List.of(
          "ok",
          "no-checkpoint",
          "future-record",
          "idle-partition",
          "idle-input",
          "join-lagging-input",
          "catching-up",
          "finished-branch",
          "crash-loop");
  private static final int POLLS = 16;
  private static final int RESCALED_AFTER = 6;

  private final List<JsonNode> diagnoses = new ArrayList<>();
  private final List<JsonNode> forecasts = new ArrayList<>();
  private long first;
  private long cycle;

  /** To renew the recording, copy the file that this leaves in target to the test resources. */
  @Test
  @Tag("flink")
  void onARealCluster() throws Exception {
    try (TroubledFlinkJobs flink = new TroubledFlinkJobs();
        FlinkRecording recording = new FlinkRecording(flink.urls())) {
      long began = Instant.now().getEpochSecond() + 5;
      for (int poll = 0; poll < POLLS; poll++) {
        Thread.sleep(Math.max(0, (began + 10L * poll) * 1000 - System.currentTimeMillis()));
        poll(
            recording,
            new FlinkRecording.RecordedPoll(began + 10L * poll, new ConcurrentHashMap<>()));
        if (poll == RESCALED_AFTER) {
          flink.rescale();
        }
      }
      recording.save(Path.of("target", FILE));
    }
    assertEachIsJudgedRightly();
  }

  @Test
  void fromARecording() throws Exception {
    try (FlinkRecording recording = new FlinkRecording(Map.of())) {
      for (FlinkRecording.RecordedPoll poll :
          FlinkRecording.load(Path.of("src/test/resources", FILE))) {
        poll(recording, poll);
      }
    }
    assertEachIsJudgedRightly();
  }

  @Test
  void aJobThatStaysMissingPutsItsNextCycleAtRisk() throws Exception {
    try (FlinkRecording recording = new FlinkRecording(Map.of())) {
      recording.begin(
          new FlinkRecording.RecordedPoll(
              0, new ConcurrentHashMap<>(Map.of("/usual/jobs/overview", "{\"jobs\":[]}"))));
      bench
          .start(
              Bench.REPORT
                  + "edges: [{upstream: orders, downstream: load}]\nengines: [{name: usual, type: flink, url: \""
                  + recording.url("usual")
                  + "\", streams: [{task: orders, job: orders, cycles: \"30 0 * * *\"}]}]\n")
          .withHistory();
      bench.runTo("00:03");
      assertThat(bench.tonight().path("status").asText()).isEqualTo("on_track");
      bench.runTo("00:07");
      assertThat(bench.tonight().path("status").asText()).isEqualTo("at_risk");
      assertThat(bench.tonight().path("culprit").asText()).isEqualTo("orders");
    }
  }

  private void poll(FlinkRecording recording, FlinkRecording.RecordedPoll poll) throws Exception {
    recording.begin(poll);
    bench.now = poll.second();
    if (first == 0) {
      first = poll.second();
      cycle = (first + 20) / MINUTE * MINUTE + MINUTE;
      String cron = cycle / MINUTE % 60 + " " + cycle / HOUR % 24 + " * * *";
      bench.start(
          "timezone: UTC\nevening: off\nroll_call: off\ndigest: off\ndeadlines: "
              + Json.text(
                  STREAMS.stream()
                      .map(job -> Map.of("name", job, "tasks", List.of(job), "within", "1m"))
                      .toList())
              + "\nengines: "
              + Json.text(
                  List.of(
                      Map.of(
                          "name",
                          "usual",
                          "type",
                          "flink",
                          "url",
                          recording.url("usual"),
                          "streams",
                          STREAMS.stream()
                              .map(job -> Map.of("task", job, "job", job, "cycles", cron))
                              .toList()),
                      Map.of(
                          "name", "adaptive", "type", "flink", "url", recording.url("adaptive"))))
              + "\n");
    }
    bench.server.step();
    diagnoses.add(bench.api.get("diagnoses"));
    forecasts.add(bench.api.get("deadlines"));
  }

  private String said(int poll, String job) {
    return diagnoses.get(poll).findParents("job").stream()
        .filter(one -> one.path("job").asText().equals(job))
        .map(one -> one.path("verdict").asText() + ": " + one.path("evidence").asText())
        .findFirst()
        .orElseThrow();
  }

  private JsonNode forecast(int poll, String job) {
    return Json.items(forecasts.get(poll))
        .filter(
            one ->
                one.path("deadline").asText().equals(job)
                    && OffsetDateTime.parse(one.path("due").asText()).toEpochSecond()
                        == cycle + MINUTE)
        .findFirst()
        .orElseThrow();
  }

  private double minutesUntilExpected(String job) {
    return (OffsetDateTime.parse(forecast(POLLS - 1, job).path("p50").asText()).toEpochSecond()
            - first)
        / 60.0;
  }

  private void assertEachIsJudgedRightly() throws Exception {
    SoftAssertions softly = new SoftAssertions();
    Map.of(
            "ok",
            "healthy: .*",
            "finished-branch",
            "healthy: .*",
            "no-checkpoint",
            "uncommitted: no checkpoint has completed.*",
            "future-record",
            "dropping: a timestamp from the future.* Dropped so far: [1-9].*subtask 0 of Source: orders.*",
            "idle-partition",
            "lagging: .*no watermark.* Subtask 1 of Source: orders.*",
            "idle-input",
            "lagging: .* 0% .* Subtask 0 of Source: refunds .*",
            "join-lagging-input",
            "lagging: its watermark is 1h0\\dm behind.* (9|10|11)% .* Subtask 0 of Source: payments .*",
            "crash-loop",
            "failing: it has failed \\d+ times.*IllegalStateException: cannot parse record 60.*",
            "batch-slow",
            "bottleneck: score is the bottleneck.*",
            "rescale",
            "healthy: .*")
        .forEach(
            (job, expected) ->
                softly.assertThat(said(POLLS - 1, job)).as(job).matches("(?s)" + expected));
    softly.assertThat(said(RESCALED_AFTER + 2, "rescale")).contains("rescaled");
    for (String job : STREAMS) {
      boolean lands = job.matches("ok|finished-branch");
      List<String> pages =
          texts("page").stream().filter(text -> text.contains("Inside " + job + ":")).toList();
      softly
          .assertThat(forecast(POLLS - 1, job).path("status").asText())
          .as(job)
          .isEqualTo(lands ? "landed" : "late");
      for (int poll = 0; poll < POLLS; poll++) {
        if (said(poll, job).matches("(?s)(failing|dropping):.*")) {
          softly
              .assertThat(forecast(poll, job).path("status").asText())
              .as("%s at poll %s", job, poll)
              .isIn("at_risk", "late");
        }
      }
      softly.assertThat(pages).noneMatch(text -> text.contains("no single task"));
      softly
          .assertThat(pages)
          .as("pages with the diagnosis of %s among %s", job, texts("page"))
          .hasSize(lands ? 0 : 1);
    }
    softly
        .assertThat(Json.items(bench.api.get("runs?task=ok")).skip(1).toList())
        .as("the earlier cycles, whose times are not known")
        .isNotEmpty()
        .allMatch(run -> run.path("trigger").asText().equals("manual"));
    // The watermarks start an hour behind. At three times the clock's speed, that takes 20 minutes
    // to cover.
    softly.assertThat(minutesUntilExpected("catching-up")).isBetween(19.0, 22.0);
    softly.assertThat(minutesUntilExpected("join-lagging-input")).isBetween(180.0, 660.0);
    softly
        .assertThat(texts("notice"))
        .anyMatch(
            text -> text.contains("Rule crash-loop") && text.contains("cannot parse record 60"));
    for (String metric :
        List.of("job.watermark_lag", "job.late_records", "job.restarts", "job.checkpoint_age")) {
      softly
          .assertThat(bench.api.get("metrics?host=%25&metric=" + metric).findValues("max"))
          .as(metric)
          .anyMatch(value -> value.asDouble() > 5);
    }
    softly.assertAll();
  }
}
