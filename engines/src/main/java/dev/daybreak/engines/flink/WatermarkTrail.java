package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.diagnosis.StreamFigures;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A job's recent watermarks, from which its speed is worked out. Times are milliseconds. */
final class WatermarkTrail {
  /** Long enough that a source which sends in bursts does not look stalled. */
  private static final long MEASURED_OVER = 300_000;

  /**
   * The {@code clock} is how far the job's metrics have advanced, since Flink does not date them.
   */
  private record TimedMark(double clock, long watermark) {}

  private final Deque<TimedMark> marks = new ArrayDeque<>();
  private @Nullable JobReading last;
  private double clock;

  void add(JobReading reading, long watermark) {
    if (last == null || !last.restartSignature().equals(reading.restartSignature())) {
      marks.clear();
    } else {
      clock += reading.since(last);
    }
    last = reading;
    marks.removeIf(
        old ->
            clock - old.clock() > MEASURED_OVER || (old.watermark() == NONE && watermark != NONE));
    marks.add(new TimedMark(clock, watermark));
  }

  /** Null if the job has no event time, or it is too early to tell. */
  StreamFigures.@Nullable Watermark figures(FlinkJob job) {
    JobWatermarks watermarks = new JobWatermarks(job);
    long mark = marks.isEmpty() ? JobWatermarks.FINISHED : marks.getLast().watermark();
    double span = marks.isEmpty() ? 0 : clock - marks.getFirst().clock();
    if (mark == JobWatermarks.FINISHED
        || span <= 0
        || (mark == NONE && !watermarks.hasEventTime())) {
      return null;
    }
    return mark == NONE
        ? new StreamFigures.Watermark(
            NONE,
            (job.now() - job.details.at("/timestamps/RUNNING").asLong()) / 1000,
            0,
            span / 1000,
            watermarks.origin(mark))
        : new StreamFigures.Watermark(
            mark / 1000,
            (job.now() - mark) / 1000,
            Math.max(0, mark - marks.getFirst().watermark()) / span,
            span / 1000,
            watermarks.origin(mark));
  }
}
