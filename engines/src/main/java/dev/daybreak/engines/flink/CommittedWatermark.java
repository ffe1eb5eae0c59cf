package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.diagnosis.StreamFigures;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far one job's results are safely out. Where it takes checkpoints, that is the watermark that
 * was seen before the last completed one began. Times are milliseconds.
 */
final class CommittedWatermark {
  private static final int MOST_SEEN = 10_000;

  /** Each watermark that may still be committed, by when it was seen. */
  private final NavigableMap<Long, Long> seen = new TreeMap<>();

  private long committed = NONE;
  private long restarts = NONE;
  private boolean broken;
  private boolean hasSeenMark;

  /** Whether the job cannot finish a cycle without a person. */
  boolean isBroken() {
    return broken;
  }

  /** {@link Times#NONE} if nothing is known to be out. */
  long read(FlinkJob job) {
    long mark = new JobWatermarks(job).ofSinks();
    broken =
        job.failures().looping()
            || (mark != NONE
                && mark != JobWatermarks.FINISHED
                && StreamFigures.Watermark.isAhead((job.now() - mark) / 1000));
    if (broken) {
      seen.clear();
      return NONE;
    }
    if (job.checkpoints() == null) {
      return mark;
    }
    long checkpoint = job.lastCheckpoint();
    if (!hasSeenMark && mark != NONE && checkpoint != NONE) {
      // Nothing was seen before this checkpoint, so the watermark is taken to have lagged then as
      // it does now.
      committed = Math.min(mark, job.now()) - (job.now() - checkpoint);
    }
    hasSeenMark |= mark != NONE;
    // A restart goes back to the last checkpoint, and what was seen since must be reached again.
    long restored =
        job.get("/checkpoints").at("/counts/restored").asLong() + job.count("numRestarts");
    if (restored != restarts) {
      seen.clear();
    }
    restarts = restored;
    SortedMap<Long, Long> before = seen.headMap(checkpoint);
    committed = before.values().stream().reduce(committed, Math::max);
    before.clear();
    seen.put(job.now(), mark);
    // While no checkpoint completes, only the newest few can matter.
    if (seen.size() > MOST_SEEN) {
      seen.pollFirstEntry();
    }
    return committed;
  }
}
