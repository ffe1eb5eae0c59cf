package dev.daybreak.core.deadline;

import java.util.Map;
import static dev.daybreak.core.time.Times.NONE;
import dev.daybreak.core.run.Timeline;

/**
 * What is known of the deadlines besides the runs so far.
 *
 * @param firstRows when each task's first row comes true, which in a backtest may still lie ahead
 * @param lastRow the latest time in a history folder; {@link Times#NONE} for a server
 * @param watchedSince for each deadline by name, when a server first had it
 * @param settledGaps the seconds from firing to due that a server inferred earlier, and holds to
 */
public record Hindsight(Map<String, Long> firstRows, long lastRow, Map<String, Long> watchedSince, Map<Promise, Long> settledGaps) {
  public static final Hindsight EMPTY = new Hindsight(Map.of(), NONE, Map.of(), Map.of());

  public static Hindsight ofFolder(Timeline timeline) {
    return new Hindsight(timeline.firstTimes(), timeline.lastTime(), Map.of(), Map.of());
  }
}
