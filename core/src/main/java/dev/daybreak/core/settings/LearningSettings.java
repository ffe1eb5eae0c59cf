package dev.daybreak.core.settings;

import java.time.LocalDate;
import java.util.Set;

/**
 * What the model learns from.
 *
 * @param usualDays how many days the usual times average
 * @param replayDays how many past days a forecast replays
 * @param samples how many times a forecast plays the unfinished runs
 * @param excluded cycle dates that the model does not learn from
 */
public record LearningSettings(
    int usualDays, int replayDays, int samples, Set<LocalDate> excluded, Set<Mechanism> turnedOff) {
  public static final LearningSettings DEFAULT = new LearningSettings(30, 64, 200, Set.of());

  public LearningSettings(int usualDays, int replayDays, int samples, Set<LocalDate> excluded) {
    this(usualDays, replayDays, samples, excluded, Set.of());
  }

  public boolean uses(Mechanism mechanism) {
    return !turnedOff.contains(mechanism);
  }
}
