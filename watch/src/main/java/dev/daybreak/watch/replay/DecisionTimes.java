package dev.daybreak.watch.replay;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.run.Timeline;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.Times;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * When a backtest decides: at every clock deadline's marks, every three minutes from each, and at
 * every failure. A deadline's marks are its dues, its warning times and the whole hours before due.
 */
public final class DecisionTimes {
  public static final int CHECKPOINT_HOURS = 6;
  private static final long SCAN = 3 * MINUTE;

  private final List<Deadline> deadlines;
  private final Timeline timeline;
  private final NavigableSet<Long> marks = new TreeSet<>();
  private long marksDay = NONE;

  public DecisionTimes(List<Deadline> deadlines, Timeline timeline) {
    this.deadlines = deadlines;
    this.timeline = timeline;
  }

  public long after(long time) {
    long last = requireNonNullElse(marksAround(time).floor(time), 0L);
    long next =
        Math.min(
            timeline.failureAfter(time), requireNonNullElse(marks.higher(time), Long.MAX_VALUE));
    return Math.min(next, time + SCAN - Math.floorMod(time - last, SCAN));
  }

  public boolean isMark(long time) {
    return marksAround(time).contains(time);
  }

  private NavigableSet<Long> marksAround(long time) {
    if (Times.day(time) != marksDay) {
      marksDay = Times.day(time);
      marks.clear();
      deadlines.forEach(this::addMarks);
    }
    return marks;
  }

  private void addMarks(Deadline deadline) {
    if (deadline.timing() instanceof Timing.Due timing) {
      Recurrence dues = Recurrence.onDays(day -> true, timing.seconds(), deadline.clock());
      for (long due = dues.after((marksDay - 2) * DAY);
          due < (marksDay + 3) * DAY;
          due = dues.after(due)) {
        marks.add(due - deadline.warning());
        for (long before = 0;
            before <= Math.min(CHECKPOINT_HOURS * HOUR, deadline.window());
            before += HOUR) {
          marks.add(due - before);
        }
      }
    }
  }
}
