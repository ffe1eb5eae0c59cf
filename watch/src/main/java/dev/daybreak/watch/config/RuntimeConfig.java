package dev.daybreak.watch.config;

import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.TaskRenames;
import dev.daybreak.watch.diagnosis.Diagnoses;
import dev.daybreak.watch.ingest.SourcePoller;
import dev.daybreak.watch.port.source.Steering;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the configuration asks of the server.
 *
 * @param keep how many seconds of runs and decisions are kept
 * @param sources the names of those that are polled
 * @param pollers none unless this server leads
 * @param steerings by the name of their source
 */
public record RuntimeConfig(
    Settings settings,
    TaskRenames naming,
    long keep,
    Routine routine,
    Recipients recipients,
    List<String> sources,
    List<SourcePoller> pollers,
    Map<String, Steering> steerings,
    Diagnoses diagnoses) {
  /**
   * The times of the daily reports. A time is null for never.
   *
   * @param steps for each deadline by name, what the roll-call lists
   */
  public record Routine(
      @Nullable LocalTime evening,
      @Nullable LocalTime rollCall,
      @Nullable LocalTime digest,
      Map<String, List<ReportStep>> steps) {}

  /** A named step of a report. The {@code by} is null for the deadline's due time. */
  public record ReportStep(String name, String task, @Nullable LocalTime by) {}
}
