package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.Conditions;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Map;

/**
 * How the last pass of the decision loop went.
 *
 * @param at when a leader last decided; {@link Times#NONE} before the first time
 * @param deadlinesWell for each deadline, whether it has landed or is on track
 */
public record ScanStatus(
    long at,
    long millis,
    int tasks,
    int incidents,
    List<Conditions.Outage> outages,
    List<Text> warnings,
    Map<String, Boolean> deadlinesWell) {
  static final ScanStatus BEFORE_THE_FIRST =
      new ScanStatus(NONE, 0, 0, 0, List.of(), List.of(), Map.of());

  /** Passes are seconds apart, but the first one after a start has to load the history. */
  private static final long OLDEST = 2 * MINUTE;

  public boolean isRecent(long now) {
    return at >= now - OLDEST;
  }

  /** Whether there has been a decision, and every source has been read or has failed. */
  public boolean isSettled() {
    return at != NONE && outages.stream().noneMatch(Conditions.Outage::catchingUp);
  }
}
