package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Timeline;
import java.util.Map;

/**
 * What is known of the deadlines besides the runs so far.
 *
 * @param firstRows when each task's first row becomes known, which in a backtest may still lie
 *     ahead
 * @param lastRow the latest time in a history folder; {@link Times#NONE} for a server
 * @param watchedSince for each deadline by name, when a server first had it
 * @param settledGaps the seconds from firing to due that a server inferred earlier, and keeps using
 * @param schedulesChanged for each deadline by name, when a server last saw a schedule under it
 *     change
 */
public record DeadlineFacts(
    Map<String, Long> firstRows,
    long lastRow,
    Map<String, Long> watchedSince,
    Map<DeadlineTask, Long> settledGaps,
    Map<String, Long> schedulesChanged) {
  public static final DeadlineFacts EMPTY =
      new DeadlineFacts(Map.of(), NONE, Map.of(), Map.of(), Map.of());

  public static DeadlineFacts ofFolder(Timeline timeline) {
    return new DeadlineFacts(
        timeline.firstTimes(), timeline.lastTime(), Map.of(), Map.of(), Map.of());
  }
}
