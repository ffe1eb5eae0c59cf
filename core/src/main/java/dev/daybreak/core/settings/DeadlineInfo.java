package dev.daybreak.core.settings;

/**
 * What people need to know about a deadline, and no forecast does.
 *
 * @param team empty if it has none, as is {@code runbook}
 * @param target the share of occurrences that should be on time; 0 if none is set
 */
public record DeadlineInfo(String team, String runbook, double target) {
  public static final DeadlineInfo NONE = new DeadlineInfo("", "", 0);
}
