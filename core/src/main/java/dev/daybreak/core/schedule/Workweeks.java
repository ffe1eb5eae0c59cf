package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.Times;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Fits the dates on which tasks are expected to the calendars of the deadlines that they serve. */
final class Workweeks {
  private final @Nullable WorkingDays[] calendars;

  /**
   * A task follows a calendar only if all its deadlines do, so that no holiday hides a run that
   * another needs.
   */
  Workweeks(Settings settings, Graph graph) {
    calendars = new WorkingDays[graph.size()];
    Map<Optional<WorkingDays>, List<String>> promised = new HashMap<>();
    settings
        .deadlines()
        .forEach(
            deadline ->
                promised
                    .computeIfAbsent(
                        Optional.ofNullable(deadline.days()), days -> new ArrayList<>())
                    .addAll(deadline.tasks()));
    if (promised.keySet().stream().allMatch(Optional::isEmpty)) {
      return;
    }
    BitSet seen = new BitSet();
    promised.forEach(
        (days, tasks) -> {
          BitSet ancestry = graph.ancestry(tasks);
          ancestry.stream()
              .forEach(task -> calendars[task] = seen.get(task) ? null : days.orElse(null));
          seen.or(ancestry);
        });
  }

  /** Only a task with dates for cycles that runs at least five days a week is changed. */
  TaskSchedule apply(int task, TaskSchedule rhythm, TaskRuns runs, boolean cron, long now) {
    WorkingDays days = calendars[task];
    Pulse pulse = rhythm.pulse();
    if (days == null
        || pulse == null
        || !rhythm.dated()
        || runs.size() == 0
        || (days.holidays().isEmpty() && days.workdays().isEmpty())) {
      return rhythm;
    }
    LongPredicate usual = day -> pulse.beat().atOrBefore(day * DAY) == day * DAY;
    long today = rhythm.clock().day(now);
    if (LongStream.range(today, today + 7).filter(usual).count() < 5) {
      return rhythm;
    }
    long lag = rhythm.namedForRunBefore() ? 0 : lag(rhythm, runs);
    long[] pastHolidays =
        days.holidays().stream()
            .mapToLong(date -> date.toEpochDay() - lag)
            .filter(
                day ->
                    usual.test(day)
                        && day * DAY > runs.cycle(0)
                        && day * DAY < runs.cycle(runs.size() - 1))
            .toArray();
    // Until history shows a holiday, cron is believed; and a wrong guess at the run before would
    // read as landed.
    boolean rests =
        pastHolidays.length > 0
            ? Arrays.stream(pastHolidays).allMatch(day -> runs.find(day * DAY) == null)
            : !cron && !rhythm.namedForRunBefore();
    LongPredicate expected =
        day ->
            days.workdays().contains(LocalDate.ofEpochDay(day + lag))
                || (usual.test(day)
                    && !(rests && days.holidays().contains(LocalDate.ofEpochDay(day + lag))));
    return rhythm.onOtherDates(Pulse.ofDates(expected, pulse.description()));
  }

  private static long lag(TaskSchedule rhythm, TaskRuns runs) {
    double[] lags =
        IntStream.range(Math.max(0, runs.size() - 9), runs.size())
            .filter(i -> runs.get(i).firstStart() != NONE)
            .mapToDouble(
                i ->
                    (double)
                        (rhythm.clock().day(runs.get(i).firstStart()) - Times.day(runs.cycle(i))))
            .toArray();
    return lags.length == 0 ? 0 : Math.round(Quantiles.median(lags));
  }
}
