package dev.daybreak.core.graph;

import dev.daybreak.core.time.TimeOffset;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** When a scheduler starts a task, as its user stated it. */
public sealed interface Schedule {
  /** The schedule as it is written in tasks.csv. */
  String text();

  /** Stated to have no clock: only upstream runs, or a person, start it. */
  record Unscheduled() implements Schedule {
    @Override
    public String text() {
      return "none";
    }
  }

  /** A clock time, in seconds after midnight. It does not say on which days. */
  record At(int clock) implements Schedule {
    @Override
    public String text() {
      return LocalTime.ofSecondOfDay(clock).toString();
    }
  }

  /** Evenly spaced, from a start that only history shows. */
  record Every(long seconds) implements Schedule {
    @Override
    public String text() {
      return "every " + new TimeOffset(0, seconds).text();
    }
  }

  /** A cron expression. Parsing one takes a library, so it is implemented outside the core. */
  non-sealed interface Cron extends Schedule, Firings {
    /** The wall-clock times on each date that it fires: seconds after midnight, ascending. */
    int[] clocks();

    /**
     * Airflow and Unix cron disagree when one of the two day fields starts with a star and the
     * other is restricted: Airflow fires when either matches, and Unix cron only when both do.
     * Returns the Unix reading, or null if there is no difference.
     */
    default @Nullable Firings narrowReading() {
      return null;
    }
  }

  /** Clock times on certain dates. */
  interface Firings {
    /** The wall-clock times on a date: seconds after midnight, ascending. */
    int[] clocksOn(long epochDay);
  }
}
