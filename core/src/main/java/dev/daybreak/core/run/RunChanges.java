package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.NONE;

import java.util.Arrays;

/** Counts the rows that have been merged, so that a cache can tell whether it is out of date. */
public final class RunChanges {
  private long firstTime = Long.MAX_VALUE;
  private long version;

  // For some cycles, ascending, the version at which a row of that cycle or an earlier one was last
  // merged.
  private long[] cycles = new long[16];
  private long[] versions = new long[16];
  private int size;

  void add(Attempt row) {
    long cycle = row.cycle().second();
    while (size > 0 && cycles[size - 1] >= cycle) {
      size--;
    }
    if (size == cycles.length) {
      cycles = Arrays.copyOf(cycles, 2 * size);
      versions = Arrays.copyOf(versions, 2 * size);
    }
    cycles[size] = cycle;
    versions[size++] = ++version;
    if (row.trigger() != Trigger.BACKFILL && row.opened() != NONE) {
      firstTime = Math.min(firstTime, row.opened());
    }
  }

  /** A copy that later rows do not change. */
  public RunChanges snapshot() {
    RunChanges copy = new RunChanges();
    copy.firstTime = firstTime;
    copy.version = version;
    copy.cycles = cycles.clone();
    copy.versions = versions.clone();
    copy.size = size;
    return copy;
  }

  /** Grows with every row that is merged. */
  public long version() {
    return version;
  }

  /** Whether a row of a cycle, or of an earlier one, has been merged since a version. */
  public boolean changedSince(long someVersion, long lastCycle) {
    if (someVersion == version || size == 0) {
      return false;
    }
    int found =
        lastCycle >= cycles[size - 1] ? size - 1 : Arrays.binarySearch(cycles, 0, size, lastCycle);
    int at = found >= 0 ? found : -found - 2;
    return at >= 0 && versions[at] > someVersion;
  }

  /** When the history begins; {@code Long.MAX_VALUE} while there is none. */
  public long firstTime() {
    return firstTime;
  }

  /**
   * The earliest cycle of the rows that were merged since a version; {@code Long.MAX_VALUE} if none
   * was.
   */
  public long earliestSince(long someVersion) {
    int found = Arrays.binarySearch(versions, 0, size, someVersion + 1);
    int at = found >= 0 ? found : -found - 1;
    return at < size ? cycles[at] : Long.MAX_VALUE;
  }
}
