package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.settings.WorkingDays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the occurrences of a {@code due} deadline by assigning each firing of a task to a due time.
 */
final class DueOccurrences implements TaskOccurrences {
  /** A pipeline that usually lands this long after a due is meant for a later one. */
  private static final long MOST_USUALLY_LATE = 6 * HOUR;

  /** A stated days_after beyond this counts from the cycle's own date, however it is named. */
  private static final int MOST_DAYS_AFTER_RUN = 2;

  private static final int MOST_DUES_TRIED = 8;

  private final PromisedTask promised;
  private final Deadline deadline;
  private final Timing.Due timing;
  private final TaskSchedule schedule;
  private final DueTimes dues;
  private final @Nullable Long settledGap;

  /** A firing is assigned only to a due time more than this many seconds after it. */
  private final long leastGap;

  DueOccurrences(PromisedTask promised, Timing.Due timing, @Nullable Long settledGap) {
    this.promised = promised;
    this.timing = timing;
    this.settledGap = promised.schedule.frequent() ? null : settledGap;
    deadline = promised.deadline;
    schedule = promised.schedule;
    dues = DueTimes.of(deadline, timing);
    long quickest =
        LongStream.range(0, 24)
            .map(
                hour ->
                    promised.model.usualEndAfter(
                        promised.task, promised.model.fittedAt() + hour * HOUR))
            .min()
            .orElse(0);
    long gap = quickest - Math.min(MOST_USUALLY_LATE, deadline.window() / 4);
    // When only arrivals are known, the real firing lies some unknown time before them.
    leastGap =
        schedule.stated() == null && promised.model.arrives(promised.task) ? gap : Math.max(0, gap);
  }

  /**
   * The due time that a firing is for, before days on which the deadline does not apply are
   * skipped.
   */
  long dueOf(long firing) {
    if (deadline.daysAfter() != null) {
      return dueByName(firing, deadline.daysAfter());
    }
    return settledGap != null ? dues.everyDay().nearest(firing + settledGap) : dueByClock(firing);
  }

  /** The due time for a firing when {@code days_after} and the stored gap are ignored. */
  long dueByClock(long firing) {
    long first = dues.everyDay().after(firing + leastGap);
    if (promised.usualLanding(firing) <= first || !schedule.frequent()) {
      return first;
    }
    // When several firings come before one due time, those that usually land after it go to the
    // next one.
    long before = schedule.latest(firing - 1);
    return before != NONE && dues.everyDay().after(before + leastGap) == first
        ? dues.everyDay().after(first)
        : first;
  }

  private long dueByName(long firing, int daysAfter) {
    long day =
        daysAfter + (daysAfter <= MOST_DAYS_AFTER_RUN ? countedFrom(firing) : namedDay(firing));
    long first =
        dues.everyDay().after(Math.max(firing + leastGap, deadline.clock().instant(day * DAY) - 1));
    return Math.min(first, dues.everyDay().before(deadline.clock().instant((day + 1) * DAY)));
  }

  /** The epoch day that days_after counts from. */
  long countedFrom(long firing) {
    return schedule.namedForFiringBefore() && !schedule.frequent()
        ? schedule.clock().day(firing) - 1
        : namedDay(firing);
  }

  private long namedDay(long firing) {
    List<Firing> found = schedule.firings(firing - 1, firing);
    return schedule.namedDay(
        (found.isEmpty() ? schedule.supposedAt(firing) : found.get(0)).cycle());
  }

  @Override
  public List<Occurrence> between(long from, long to) {
    return dues.between(Math.max(from, promised.existsFrom()), to)
        .mapToObj(this::at)
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * The occurrence at a due time, or null. It promises the firings assigned to that time. If there
   * are none, it takes those of the latest skipped due time, so Monday morning can promise Friday
   * evening's run.
   */
  private @Nullable Occurrence at(long due) {
    long last = schedule.latest(latestFiringFor(due));
    while (last != NONE && dueOf(last) > due) {
      last = schedule.latest(last - 1);
    }
    long own = last == NONE ? NONE : dueOf(last);
    if (own <= dues.applying().before(due) || own == NONE || missedEarlierMonth(last, due)) {
      return isNeededAnyway(due) ? supposed(due) : null;
    }
    long first = last;
    for (long before = schedule.latest(first - 1);
        before != NONE && dueOf(before) == own;
        before = schedule.latest(first - 1)) {
      first = before;
    }
    List<Occurrence.Target> targets =
        schedule.firings(first - 1, last).stream()
            .filter(firing -> !promised.predates(firing))
            .map(firing -> promised.target(firing, false))
            .toList();
    return targets.isEmpty() ? null : new Occurrence(deadline, due, targets);
  }

  /**
   * Whether a firing just missed its own month's due time. It must not count for the next month.
   */
  private boolean missedEarlierMonth(long firing, long due) {
    LocalDate dueOn = LocalDate.ofEpochDay(deadline.clock().day(due));
    return timing.workingDay() != 0
        && deadline.clock().day(firing) < dueOn.withDayOfMonth(1).toEpochDay()
        && firing - dues.applying().before(due) < 7 * DAY;
  }

  /** The occurrence at a due time, whether or not the task is expected to run for it. */
  Occurrence needed(long due) {
    Occurrence expected = at(due);
    if (expected == null) {
      return supposed(due);
    }
    Occurrence.Target last = expected.targets().get(expected.targets().size() - 1);
    return new Occurrence(deadline, due, List.of(last));
  }

  private long latestFiringFor(long due) {
    if (deadline.daysAfter() == null) {
      return settledGap != null ? due - settledGap + DAY : due - leastGap;
    }
    long some = schedule.latest(due);
    return Math.max(due + DAY, some == NONE ? NONE : due - (dueOf(some) - some) + DAY);
  }

  /**
   * Whether a due time applies although no firing is expected for it. When a task's days are
   * unknown, a missing run must not be taken for a day off.
   */
  private boolean isNeededAnyway(long due) {
    WorkingDays days = deadline.days();
    if (schedule.neverFires()) {
      return false;
    }
    if (schedule.regular()) {
      return timing.workingDay() != 0
          || (days != null
              && deadline.onceADay()
              && days.workdays().contains(LocalDate.ofEpochDay(deadline.clock().day(due))));
    }
    return days != null || timing.cron() != null || !deadline.onceADay() || !schedule.irregular();
  }

  /**
   * An occurrence for a run that is needed but not expected. Any run fired since the previous due
   * time replaces the assumed run or delivers it.
   */
  private Occurrence supposed(long due) {
    long since = dues.everyDay().before(due);
    Firing needed =
        schedule.supposedAt(
            Math.max(
                since + 1,
                due - deadline.warning() - promised.model.usualEndAfter(promised.task, due)));
    List<Occurrence.Candidate> candidates =
        new ArrayList<>(List.of(Occurrence.Candidate.scheduled(needed.cycle())));
    long opens =
        timing.workingDay() != 0 ? Math.max(dues.applying().before(due), due - 10 * DAY) : since;
    schedule
        .byHand(needed.cycle() - (due - opens) - DAY, opens, due + deadline.window() / 2)
        .forEach(run -> candidates.add(Occurrence.Candidate.byHand(run)));
    return new Occurrence(
        deadline,
        due,
        List.of(
            new Occurrence.Target(
                promised.name, promised.task, needed.cycle(), needed.actual(), candidates, true)));
  }

  @Override
  public long nextDue(long time) {
    long due = dues.applying().after(time);
    for (int tried = 0; due != NONE && tried < 2 * MOST_DUES_TRIED; tried++) {
      if (at(due) != null) {
        return due;
      }
      long firing = tried == MOST_DUES_TRIED ? schedule.next(due - leastGap - 1) : NONE;
      due = dues.applying().after(Math.max(due, firing == NONE ? NONE : dueOf(firing) - 1));
    }
    return NONE;
  }
}
