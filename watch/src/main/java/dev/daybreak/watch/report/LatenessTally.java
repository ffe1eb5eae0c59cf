package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import java.util.EnumMap;
import java.util.Map;

/** The record of one deadline, owner or task over some days. */
public final class LatenessTally {
  /** What lateness is put down to. */
  public enum Reason {
    LATE_START,
    QUEUEING,
    SLOW_RUN,
    RETRIES,
    APPROVAL,
    /** The night would have been this late with every run as usual. */
    NO_SLACK;

    Text words() {
      return switch (this) {
        case LATE_START -> ReportPhrase.LATE_START.text();
        case QUEUEING -> ReportPhrase.QUEUEING.text();
        case SLOW_RUN -> ReportPhrase.SLOW_RUN.text();
        case RETRIES -> ReportPhrase.RETRIES.text();
        case APPROVAL -> ReportPhrase.APPROVAL.text();
        case NO_SLACK -> ReportPhrase.TOO_LITTLE_SPARE_TIME.text();
      };
    }
  }

  /**
   * The nights that it served, and those of them that were late: for an owner or a task, late
   * through it.
   */
  int occurrences;

  int late;
  int failures;

  /**
   * Of a deadline's nights, those that were marked as delivered; and those left out of them, as
   * skipped.
   */
  int delivered;

  int skipped;
  final Map<Reason, Double> seconds = new EnumMap<>(Reason.class);

  public int occurrences() {
    return occurrences;
  }

  public int late() {
    return late;
  }

  public int failures() {
    return failures;
  }

  /** NaN over no nights. */
  public double onTime() {
    return (occurrences - late) / (double) occurrences;
  }

  public double minutes(Reason reason) {
    return seconds.getOrDefault(reason, 0.0) / MINUTE;
  }

  public double minutes() {
    return seconds.values().stream().mapToDouble(one -> one / MINUTE).sum();
  }
}
