package dev.daybreak.core.settings;

import static dev.daybreak.core.time.Times.MINUTE;

/**
 * The thresholds of the four findings. Shares are of the usual duration.
 *
 * @param allTasks whether tasks that feed no deadline have findings too
 */
public record FindingRules(
    Threshold stuckAfter,
    double stuckOver,
    Threshold delayedBehind,
    Threshold delayedAfter,
    double delayedOver,
    Threshold startGrace,
    Threshold neverStartingAfter,
    Threshold retryOverdue,
    boolean allTasks) {
  public static final FindingRules DEFAULT =
      new FindingRules(
          Threshold.byDefault(20 * MINUTE),
          0.8,
          Threshold.byDefault(20 * MINUTE),
          Threshold.byDefault(20 * MINUTE),
          0.35,
          Threshold.byDefault(3 * MINUTE),
          Threshold.byDefault(20 * MINUTE),
          Threshold.byDefault(10 * MINUTE),
          false);
}
