package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Adjusts the dates on which pipelines fire to the calendars of the deadlines that they serve. */
final class DaysOff {
  /**
   * For each calendar, the tasks that serve its deadlines. The empty key is for deadlines without
   * one.
   */
  private final Map<Optional<WorkingDays>, BitSet> served = new HashMap<>();

  DaysOff(Settings settings, Graph graph) {
    if (settings.deadlines().stream().anyMatch(deadline -> deadline.days() != null)) {
      settings.deadlines().stream()
          .collect(
              Collectors.groupingBy(
                  deadline -> Optional.ofNullable(deadline.days()),
                  Collectors.flatMapping(
                      deadline -> deadline.tasks().stream(), Collectors.toSet())))
          .forEach((days, tasks) -> served.put(days, graph.ancestry(tasks)));
    }
  }

  /**
   * A pipeline follows a calendar only if all its deadlines do, so that no holiday hides a run that
   * another needs; and only if it fires on at least five days a week.
   */
  FiringPattern apply(
      FiringPattern pattern, List<Integer> tasks, List<FirstRun> runs, WallClock clock, long now) {
    List<Optional<WorkingDays>> calendars =
        served.entrySet().stream()
            .filter(one -> tasks.stream().anyMatch(one.getValue()::get))
            .map(Map.Entry::getKey)
            .toList();
    WorkingDays days = calendars.size() == 1 ? calendars.get(0).orElse(null) : null;
    Recurrence usual = pattern.times();
    LongPredicate fires =
        day -> usual.before(clock.instant((day + 1) * DAY)) >= clock.instant(day * DAY);
    long today = clock.day(now);
    if (days == null || LongStream.range(today, today + 7).filter(fires).count() < 5) {
      return pattern;
    }
    NavigableSet<Long> ran =
        runs.stream()
            .filter(FirstRun::typical)
            .map(run -> clock.day(run.opened()))
            .collect(Collectors.toCollection(TreeSet::new));
    Recurrence times = usual;
    // If a stated schedule skipped the last extra working day, assume that it will skip the next
    // too.
    boolean worksExtraDays =
        pattern.basis() != FiringPattern.Basis.STATED
            || ranOnLast(days.workdays(), fires.negate(), ran).orElse(true);
    if (worksExtraDays && usual instanceof Recurrence.Wall wall) {
      int[] clocks = wall.times().clocksOn(clock.day(usual.after(now)));
      times =
          new Recurrence.Wall(
              day ->
                  days.workdays().contains(LocalDate.ofEpochDay(day))
                      ? clocks
                      : wall.times().clocksOn(day),
              clock);
    }
    if (!ranOnLast(days.holidays(), fires, ran).orElse(false)) {
      times =
          new Recurrence.Except(
              times, day -> days.holidays().contains(LocalDate.ofEpochDay(day)), clock);
    }
    return pattern.withTimes(times);
  }

  /**
   * Whether it ran on the latest of some dates that its history covers; empty if it covers none.
   */
  private static Optional<Boolean> ranOnLast(
      Set<LocalDate> dates, LongPredicate telling, NavigableSet<Long> ran) {
    return dates.stream()
        .map(LocalDate::toEpochDay)
        .filter(
            day -> !ran.isEmpty() && day >= ran.first() && day <= ran.last() && telling.test(day))
        .max(Comparator.naturalOrder())
        .map(ran::contains);
  }
}
