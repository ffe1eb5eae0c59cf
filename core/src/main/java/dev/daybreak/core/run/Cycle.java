package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;

/**
 * The scheduler's name for one run of a task: a date, or a date and time.
 *
 * @param second an instant; or, if {@code dated}, the date's midnight counted as if in UTC
 */
public record Cycle(long second, boolean dated) {
  public static Cycle of(LocalDate date) {
    return new Cycle(date.toEpochDay() * DAY, true);
  }

  public static Cycle at(long instant) {
    return new Cycle(instant, false);
  }

  /** The cycle as it is written in a history file. */
  public String text(WallClock clock) {
    return dated ? LocalDate.ofEpochDay(Times.day(second)).toString() : clock.iso(second);
  }
}
