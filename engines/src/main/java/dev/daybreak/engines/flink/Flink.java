package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.diagnosis.BackPressureAnalysis;
import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.core.diagnosis.StreamAnalysis;
import dev.daybreak.core.diagnosis.StreamFigures;
import dev.daybreak.core.diagnosis.Subtask;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.engine.Engine;
import dev.daybreak.watch.port.source.SourceException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Diagnoses a cluster's jobs from how their metrics change between polls. */
public final class Flink implements Engine {
  /**
   * Metrics that have not changed for this many milliseconds are stale. By default Flink refreshes
   * them every ten seconds.
   */
  private static final long LONGEST_STILL = 45_000;

  private static final long RESTART_COUNTS = 30_000;
  private static final double PRESSED = 500;
  private static final long SLOW_CHECKPOINT = 1000;

  /** What is remembered of one job. */
  private static final class ReadingHistory {
    final Deque<JobReading> readings = new ArrayDeque<>();
    final WatermarkTrail watermarks = new WatermarkTrail();
    long lookedAt = NONE;
    long restartedAt = NONE;
  }

  private final FlinkApi api;
  private final long window;
  private final Map<String, ReadingHistory> trails = new HashMap<>();

  /** A verdict rests on at least {@code window} milliseconds of figures. */
  public Flink(URI url, ConnectionOptions options, long window) {
    api = new FlinkApi(url, options);
    this.window = window;
  }

  @Override
  public List<Diagnosis> look(long now) {
    List<JsonNode> jobs = api.jobs().stream().filter(job -> !FlinkApi.hasEnded(job)).toList();
    trails.keySet().retainAll(jobs.stream().map(FlinkApi::path).collect(Collectors.toSet()));
    return jobs.stream()
        .map(
            job -> {
              try {
                return look(
                    job.path("name").asText(),
                    new FlinkJob(api, job),
                    trails.computeIfAbsent(FlinkApi.path(job), same -> new ReadingHistory()),
                    now);
              } catch (SourceException e) {
                return Diagnosis.unknown(
                    job.path("name").asText(), DiagnosisPhrase.FLINK_GAVE_NO_DETAILS.text(e));
              }
            })
        .toList();
  }

  private Diagnosis look(String name, FlinkJob job, ReadingHistory trail, long now) {
    Diagnosis flow = flow(name, job, trail, now);
    boolean measured = !flow.vertices().isEmpty();
    return StreamAnalysis.refine(
        flow,
        new StreamFigures(
            measured && !job.isBatch() ? trail.watermarks.figures(job) : null,
            job.checkpoints(),
            job.failures(),
            job.count("numRestarts"),
            measured ? job.lateRecords() : 0));
  }

  /** The diagnosis from how the subtasks spend their time. */
  private Diagnosis flow(String name, FlinkJob job, ReadingHistory trail, long now) {
    String state = job.state();
    if (!state.equals("RUNNING")) {
      trail.readings.clear();
      trail.restartedAt = state.matches("RESTARTING|FAILING") ? now : trail.restartedAt;
      return Diagnosis.unknown(
          name,
          state.equals("RESTARTING")
              ? restartReason(job)
              : DiagnosisPhrase.JOB_STATE.text(state.toLowerCase(Locale.ROOT)));
    }
    JobReading reading = JobReading.of(job, now);
    trail.readings.removeIf(
        old ->
            !old.restartSignature().equals(reading.restartSignature())
                || now - old.at() > window + LONGEST_STILL);
    // Use a reading only if the previous poll was recent. Flink answers with cached metrics,
    // however old, and only then refreshes them.
    if (trail.lookedAt != NONE
        && now - trail.lookedAt <= LONGEST_STILL
        && reading.unusableReason().isEmpty()) {
      trail.readings.addFirst(reading);
      trail.watermarks.add(reading, job.isBatch() ? NONE : new JobWatermarks(job).ofSinks());
    }
    trail.lookedAt = now;
    if (reading.youngest() < RESTART_COUNTS
        || (trail.restartedAt != NONE && now - trail.restartedAt < RESTART_COUNTS)) {
      return Diagnosis.unknown(name, restartReason(job));
    }
    JobReading before =
        !reading.unusableReason().isEmpty()
            ? null
            : trail.readings.stream()
                .filter(old -> reading.since(old) >= window)
                .findFirst()
                .orElse(null);
    if (before == null) {
      return Diagnosis.unknown(
          name,
          reading.unusableReason().isEmpty()
              ? DiagnosisPhrase.FIGURES_UNCHANGED.text()
              : reading.unusableReason());
    }
    StreamFigures.Watermark watermark = job.isBatch() ? null : trail.watermarks.figures(job);
    Diagnosis diagnosis =
        BackPressureAnalysis.diagnose(
            name, reading.vertices(before), watermark == null ? 0 : watermark.speed());
    return diagnosis.and(
        checkpoints(
            job.get("/checkpoints"),
            diagnosis.vertices().stream()
                .anyMatch(vertex -> vertex.max(Subtask::backPressured) >= PRESSED)));
  }

  /**
   * Describes failing or slow checkpoints. It reads the last two, because the newest may still be
   * in progress.
   */
  private static Text checkpoints(JsonNode checkpoints, boolean pressed) {
    List<JsonNode> latest = Json.items(checkpoints.path("history")).limit(2).toList();
    boolean failing =
        latest.stream()
            .filter(one -> !one.path("status").asText().equals("IN_PROGRESS"))
            .limit(1)
            .anyMatch(one -> one.path("status").asText().equals("FAILED"));
    long longest =
        latest.stream().mapToLong(one -> one.path("end_to_end_duration").asLong()).max().orElse(0);
    if (!pressed) {
      return failing ? DiagnosisPhrase.CHECKPOINT_FAILED.text() : Text.EMPTY;
    }
    return !failing && longest < SLOW_CHECKPOINT
        ? Text.EMPTY
        : DiagnosisPhrase.CHECKPOINTS_BEHIND.text(
            failing
                ? DiagnosisPhrase.CHECKPOINTS_FAIL.text()
                : DiagnosisPhrase.CHECKPOINTS_TAKE.text(Diagnosis.time(longest / 1000.0)));
  }

  /** A job restarts without an exception only when its scheduler changes the parallelism. */
  private static Text restartReason(FlinkJob job) {
    StreamFigures.Failures failures = job.failures();
    return failures.count() > 0 && failures.newestAge() * 1000 <= 4 * RESTART_COUNTS
        ? DiagnosisPhrase.RESTARTED_AFTER.text(failures.exception())
        : job.count("numRescales") > 0 || failures.count() == 0
            ? DiagnosisPhrase.JUST_RESCALED.text()
            : DiagnosisPhrase.JUST_RESTARTED.text();
  }
}
