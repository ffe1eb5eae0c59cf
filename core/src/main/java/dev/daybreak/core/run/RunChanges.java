package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.NONE;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts the rows that have been merged, so that a cache can tell whether it is out of date. */
public final class RunChanges {
  private long firstTime = Long.MAX_VALUE;
  private long version;

  /**
   * For some cycles, the version at which a row of that cycle or an earlier one was last merged.
   */
  private final NavigableMap<Long, Long> changedAt = new TreeMap<>();

  void add(Attempt row) {
    long cycle = row.cycle().second();
    while (!changedAt.isEmpty() && changedAt.lastKey() > cycle) {
      changedAt.pollLastEntry();
    }
    changedAt.put(cycle, ++version);
    if (row.trigger() != Trigger.BACKFILL && row.opened() != NONE) {
      firstTime = Math.min(firstTime, row.opened());
    }
  }

  /** A copy that later rows do not change. */
  public RunChanges snapshot() {
    RunChanges copy = new RunChanges();
    copy.firstTime = firstTime;
    copy.version = version;
    copy.changedAt.putAll(changedAt);
    return copy;
  }

  /** Grows with every row that is merged. */
  public long version() {
    return version;
  }

  /** Whether a row of a cycle, or of an earlier one, has been merged since a version. */
  public boolean changedSince(long someVersion, long lastCycle) {
    if (someVersion == version) {
      return false;
    }
    Map.Entry<Long, Long> change = changedAt.floorEntry(lastCycle);
    return change != null && change.getValue() > someVersion;
  }

  /** When the history begins; {@code Long.MAX_VALUE} while there is none. */
  public long firstTime() {
    return firstTime;
  }
}
