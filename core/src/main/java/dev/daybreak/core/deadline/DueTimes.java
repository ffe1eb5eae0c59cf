package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import java.util.stream.LongStream;

/** The clock times of a deadline with {@code due}. */
record DueTimes(Deadline deadline, Recurrence everyDay, Recurrence applying) {
  static DueTimes of(Deadline deadline, Timing.Due due) {
    return new DueTimes(
        deadline,
        Recurrence.onDays(day -> true, due.seconds(), deadline.clock()),
        Recurrence.onDays(deadline::appliesOn, due.seconds(), deadline.clock()));
  }

  /** The due times that apply between two instants, both included. */
  LongStream between(long from, long to) {
    return LongStream.iterate(
        applying.after(from - 1), due -> due != NONE && due <= to, applying::after);
  }
}
