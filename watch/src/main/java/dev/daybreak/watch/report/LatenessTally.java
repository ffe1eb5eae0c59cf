package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import java.util.EnumMap;
import java.util.Map;

/** The record of one deadline, owner or task over some days. */
public final class LatenessTally {
  /** The causes that lateness is attributed to. */
  public enum Reason {
    LATE_START,
    QUEUEING,
    SLOW_RUN,
    RETRIES,
    APPROVAL,
    /** The occurrence would have been this late even if every run had taken its usual time. */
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
   * How many occurrences it took part in. For an owner or a task, {@code late} counts only those
   * that it made late.
   */
  int occurrences;

  int late;
  int failures;

  /**
   * How many of a deadline's occurrences were marked as delivered. Those marked as skipped are
   * counted apart, and are not in {@code occurrences}.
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

  public OnTimeRecord.Share share() {
    return new OnTimeRecord.Share(occurrences - late, occurrences);
  }

  /** The fraction of occurrences that were on time, or NaN if there were none. */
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
