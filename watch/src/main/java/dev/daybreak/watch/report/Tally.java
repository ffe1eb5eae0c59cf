package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.text.Text;
import java.util.EnumMap;
import java.util.Map;

/** The record of one deadline, owner or task over some days. */
public final class Tally {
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
        case LATE_START -> Text.of("late start", "启动延迟");
        case QUEUEING -> Text.of("queueing", "排队");
        case SLOW_RUN -> Text.of("slow run", "运行缓慢");
        case RETRIES -> Text.of("retries", "重试");
        case APPROVAL -> Text.of("approval", "审批");
        case NO_SLACK -> Text.of("no slack", "余量不足");
      };
    }
  }

  /**
   * The nights that it served, and those of them that were late: for an owner or a task, late
   * through it.
   */
  int nights;

  int late;
  int failures;

  /**
   * Of a deadline's nights, those that were marked as delivered; and those left out of them, as
   * skipped.
   */
  int delivered;

  int skipped;
  final Map<Reason, Double> seconds = new EnumMap<>(Reason.class);

  public int nights() {
    return nights;
  }

  public int late() {
    return late;
  }

  public int failures() {
    return failures;
  }

  /** NaN over no nights. */
  public double onTime() {
    return (nights - late) / (double) nights;
  }

  public double minutes(Reason reason) {
    return seconds.getOrDefault(reason, 0.0) / MINUTE;
  }

  public double minutes() {
    return seconds.values().stream().mapToDouble(one -> one / MINUTE).sum();
  }
}
