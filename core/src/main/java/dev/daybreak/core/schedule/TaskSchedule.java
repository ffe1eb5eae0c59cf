package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Which cycles of one task are expected, and when its stated schedule releases each. A cycle here
 * is {@link Cycle#second}. A run that the scheduler created is always expected, pattern or not.
 */
public final class TaskSchedule {
  private final WallClock clock;
  private final boolean dated;
  private final @Nullable Pulse pulse;
  private final @Nullable LongUnaryOperator release;
  private final int cyclesSeen;
  private boolean namedForRunBefore;

  TaskSchedule(
      WallClock clock,
      boolean dated,
      @Nullable Pulse pulse,
      @Nullable LongUnaryOperator release,
      int cyclesSeen) {
    this.clock = clock;
    this.dated = dated;
    this.pulse = pulse;
    this.release = release;
    this.cyclesSeen = cyclesSeen;
  }

  /**
   * Airflow's data intervals name a run for the one before it, so that on weekdays Friday's cycle
   * runs on Monday. Where cycles are evenly spaced that is a plain lag, and needs no notice.
   */
  void learnNaming(TaskRuns runs) {
    if (pulse == null || everyDate() || severalADay()) {
      return;
    }
    Set<Long> gaps = new HashSet<>();
    long slot = runs.size() == 0 ? NONE : pulse.beat().after(runs.cycle(runs.size() - 1));
    for (int i = 0; i < 7 && slot != NONE; i++) {
      gaps.add(day(next(slot)) - day(slot));
      slot = pulse.beat().after(slot);
    }
    int votes = 0;
    for (int i = Math.max(0, runs.size() - 20); i < runs.size() && gaps.size() > 1; i++) {
      long next = next(runs.cycle(i));
      long start = runs.get(i).firstStart();
      // After a date, the next day's start could as well be a plain lag of one.
      if (runs.get(i).scheduled() && start != NONE && (!dated || next - runs.cycle(i) > DAY)) {
        votes += start + 2 * MINUTE >= (dated ? clock.instant(next) : next) ? 1 : -1;
      }
    }
    namedForRunBefore = votes > 0;
  }

  private long next(long cycle) {
    long next = requireNonNull(pulse).beat().after(cycle + (dated ? 0 : DAY / 2));
    return next == NONE ? cycle + DAY : next;
  }

  public boolean namedForRunBefore() {
    return namedForRunBefore;
  }

  /**
   * What a cycle's times count from: itself, or if it is named for the run before, the day before
   * its run.
   */
  public long anchor(long cycle) {
    if (!namedForRunBefore) {
      return cycle;
    }
    return dated ? next(cycle) - DAY : clock.instant(clock.wall(next(cycle)) - DAY);
  }

  /** The expected cycles whose {@link #anchor} is on a date. */
  public long[] anchoredOn(long day, TaskRuns runs) {
    if (!namedForRunBefore) {
      return on(day, runs);
    }
    long cycle = latest(dayBegins(day + 1) - 1, runs);
    return cycle != NONE && day(anchor(cycle)) == day ? new long[] {cycle} : new long[0];
  }

  @Nullable Pulse pulse() {
    return pulse;
  }

  /**
   * For cycles that are dates. On a date that its schedule lacks, it is released at the usual time.
   */
  TaskSchedule onOtherDates(Pulse other) {
    Beat own = requireNonNull(pulse).beat();
    LongUnaryOperator stated = release;
    TaskSchedule changed =
        new TaskSchedule(
            clock,
            true,
            other,
            stated == null
                ? null
                : cycle -> {
                  long usual =
                      namedForRunBefore ? own.atOrBefore(cycle + DAY) - DAY : own.atOrBefore(cycle);
                  long time = stated.applyAsLong(usual);
                  return time == NONE ? NONE : clock.instant(clock.wall(time) + cycle - usual);
                },
            cyclesSeen);
    changed.namedForRunBefore = namedForRunBefore;
    return changed;
  }

  public WallClock clock() {
    return clock;
  }

  public boolean dated() {
    return dated;
  }

  /** Whether a missing run can be noticed. */
  public boolean regular() {
    return pulse != null;
  }

  /** Whether it has run often enough to show that it follows no pattern. */
  public boolean irregular() {
    return pulse == null && cyclesSeen >= 3;
  }

  boolean everyDate() {
    return Pulse.DAILY.equals(pulse);
  }

  public boolean severalADay() {
    return !dated && pulse != null && pulse.clock() < 0;
  }

  /** Such as "daily"; empty if there is too little to go on. */
  public String description() {
    return pulse != null
        ? pulse.description() + (namedForRunBefore ? ", each run named for the one before" : "")
        : irregular() ? "irregularly" : "";
  }

  public Cycle cycle(long second) {
    return new Cycle(second, dated);
  }

  public boolean hasRelease() {
    return release != null;
  }

  /** When the stated schedule starts a cycle, or {@link Times#NONE}. */
  public long release(long cycle) {
    return release == null ? NONE : release.applyAsLong(dated ? anchor(cycle) : cycle);
  }

  /** The epoch day of a cycle's date. */
  public long day(long cycle) {
    if (dated) {
      return Times.day(cycle);
    }
    boolean onceADay = pulse != null && pulse.clock() >= 0;
    return Times.day(clock.wall(cycle) + (pulse != null && onceADay ? DAY / 2 - pulse.clock() : 0));
  }

  /** The instant that lies a wall-clock offset after a cycle. */
  public long at(long named, long offset) {
    long cycle = anchor(named);
    if (dated) {
      return clock.instant(cycle + offset);
    }
    return byWall(offset) ? clock.instant(clock.wall(cycle) + offset) : cycle + offset;
  }

  /** The inverse of {@link #at}. */
  public long offset(long named, long instant) {
    long cycle = anchor(named);
    if (dated) {
      return clock.wall(instant) - cycle;
    }
    return byWall(instant - cycle) ? clock.wall(instant) - clock.wall(cycle) : instant - cycle;
  }

  /** A timed cycle that names the day before its run is a wall-clock day from it, not 24 hours. */
  private boolean byWall(long offset) {
    return offset >= DAY / 2 && !severalADay();
  }

  /** The latest expected cycle at or before a time, or {@link Times#NONE}. */
  public long latest(long time, TaskRuns runs) {
    long slot = pulse == null ? NONE : pulse.beat().atOrBefore(time);
    long tolerance = pulse == null ? 0 : pulse.tolerance();
    if (slot == time && tolerance == 0) {
      return slot;
    }
    for (int i = runs.floor(time);
        i >= 0 && (slot == NONE || runs.cycle(i) >= slot - tolerance);
        i--) {
      if (runs.get(i).scheduled() || (runs.cycle(i) == time && runs.get(i).current() != null)) {
        return runs.cycle(i);
      }
    }
    return slot == NONE ? NONE : standingFor(slot, tolerance, runs);
  }

  /** The expected cycles after one time, up to and including another, ascending. */
  public long[] between(long after, long upTo, TaskRuns runs) {
    LongStream.Builder cycles = LongStream.builder();
    for (int i = runs.floor(after) + 1; i < runs.size() && runs.cycle(i) <= upTo; i++) {
      if (runs.get(i).scheduled()) {
        cycles.add(runs.cycle(i));
      }
    }
    if (pulse != null) {
      Beat beat = pulse.beat();
      for (long slot = beat.after(after); slot != NONE && slot <= upTo; slot = beat.after(slot)) {
        cycles.add(standingFor(slot, pulse.tolerance(), runs));
      }
    }
    return cycles.build().sorted().distinct().toArray();
  }

  /** The expected cycles of one date. */
  public long[] on(long day, TaskRuns runs) {
    return between(dayBegins(day) - 1, dayBegins(day + 1) - 1, runs);
  }

  /** The earliest cycle that would belong to a date. */
  public long dayBegins(long day) {
    if (dated) {
      return day * DAY;
    }
    return clock.instant(
        day * DAY + (pulse != null && pulse.clock() >= 0 ? pulse.clock() - DAY / 2 : 0));
  }

  private static long standingFor(long slot, long tolerance, TaskRuns runs) {
    for (int i = runs.floor(slot + tolerance); i >= 0 && runs.cycle(i) >= slot - tolerance; i--) {
      if (runs.get(i).scheduled()) {
        return runs.cycle(i);
      }
    }
    return slot;
  }
}
