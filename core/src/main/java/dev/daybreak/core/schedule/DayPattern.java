package dev.daybreak.core.schedule;

import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.TimePhrase;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dates on which a task runs, as its history shows them. Only the span from its first run to
 * its last is used, so runs that are missing since then do not change the pattern.
 */
record DayPattern(LongPredicate days, Text description) {
  static final DayPattern DAILY = new DayPattern(day -> true, TimePhrase.DAILY.text());

  private static final int EVERY_WEEKDAY = 0b111_1111;
  private static final int WEEKEND = 0b110_0000;

  /**
   * Returns null if the dates follow no pattern.
   *
   * @param seen at least two epoch days, ascending and distinct
   */
  static @Nullable DayPattern learn(long[] seen) {
    long span = seen[seen.length - 1] - seen[0] + 1;
    if (span == seen.length) {
      return DAILY;
    }
    DayPattern monthly = monthly(seen);
    if (monthly != null) {
      return monthly;
    }
    DayPattern spaced = evenlySpaced(seen);
    return spaced != null ? spaced : byWeekday(seen, span);
  }

  private static @Nullable DayPattern monthly(long[] seen) {
    if (seen[seen.length - 1] - seen[0] < 7L * seen.length) {
      return null;
    }
    List<LocalDate> dates = Arrays.stream(seen).mapToObj(LocalDate::ofEpochDay).toList();
    if (dates.stream().allMatch(DayPattern::endsMonth)) {
      return new DayPattern(
          day -> endsMonth(LocalDate.ofEpochDay(day)), TimePhrase.MONTH_END.text());
    }
    DayPattern placed = byPlaceInMonth(dates);
    if (placed != null) {
      return placed;
    }
    Map<Integer, Long> counts =
        dates.stream()
            .collect(
                Collectors.groupingBy(
                    LocalDate::getDayOfMonth, TreeMap::new, Collectors.counting()));
    counts.values().removeIf(count -> count < 2);
    // Weekly runs repeat their day numbers in February and March, so require most day numbers to
    // repeat.
    if (counts.values().stream().mapToLong(count -> count).sum() < 0.75 * seen.length
        || (seen.length > 3 && sharedStep(seen) % 7 == 0)) {
      return null;
    }
    Set<Integer> days = counts.keySet();
    return new DayPattern(
        day -> days.contains(LocalDate.ofEpochDay(day).getDayOfMonth()),
        TimePhrase.MONTHLY_ON_DAY.text(
            days.stream().map(String::valueOf).collect(Collectors.joining(", "))));
  }

  /**
   * A pattern such as the first working day or the last Friday of the month, or null. Runs that
   * always have the same day number are not matched.
   */
  private static @Nullable DayPattern byPlaceInMonth(List<LocalDate> dates) {
    if (dates.size() < 3 || dates.stream().map(LocalDate::getDayOfMonth).distinct().count() == 1) {
      return null;
    }
    DayOfWeek weekday = dates.get(dates.size() - 1).getDayOfWeek();
    for (Set<DayOfWeek> counted :
        List.of(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY), EnumSet.of(weekday))) {
      WorkingDays calendar = new WorkingDays(counted, Set.of(), Set.of());
      for (int place : new int[] {-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -2, -3}) {
        if (dates.stream().filter(date -> calendar.isWorkingDayOfMonth(date, place)).count()
            >= 0.9 * dates.size()) {
          return new DayPattern(
              day -> calendar.isWorkingDayOfMonth(LocalDate.ofEpochDay(day), place),
              (place < 0 ? TimePhrase.MONTHLY_FROM_END : TimePhrase.MONTHLY_BY_PLACE)
                  .text(
                      counted.size() > 1
                          ? TimePhrase.WORKING_DAY
                          : names(1 << (weekday.getValue() - 1)),
                      Math.abs(place)));
        }
      }
    }
    return null;
  }

  private static boolean endsMonth(LocalDate date) {
    return date.getDayOfMonth() == date.lengthOfMonth();
  }

  private static long sharedStep(long[] seen) {
    long step = 0;
    for (int i = 1; i < seen.length; i++) {
      for (long gap = seen[i] - seen[i - 1]; gap != 0; ) {
        long rest = step % gap;
        step = gap;
        gap = rest;
      }
    }
    return step;
  }

  private static @Nullable DayPattern evenlySpaced(long[] seen) {
    long step = sharedStep(seen);
    long possible = (seen[seen.length - 1] - seen[0]) / step + 1;
    if (step < 2 || seen.length < (step == 7 ? 2 : 3) || 2L * seen.length <= possible) {
      return null;
    }
    long first = seen[0];
    return new DayPattern(
        day -> (day - first) % step == 0,
        step == 7
            ? TimePhrase.ON_WEEKDAYS.text(names(1 << Times.weekday(first)))
            : TimePhrase.EVERY_DAYS.text(step));
  }

  private static @Nullable DayPattern byWeekday(long[] seen, long span) {
    int[] hits = new int[7];
    int[] chances = new int[7];
    int[] streak = new int[7];
    int established = 0;
    int next = 0;
    for (long day = seen[0]; next < seen.length; day++) {
      int weekday = Times.weekday(day);
      boolean ran = seen[next] == day;
      chances[weekday]++;
      streak[weekday] = ran ? streak[weekday] + 1 : 0;
      if (ran) {
        hits[weekday]++;
        next++;
      }
      if (streak[weekday] >= 3) {
        established |= 1 << weekday;
      }
    }
    int mask = established;
    for (int weekday = 0; weekday < 7; weekday++) {
      // Keep a weekday that has come up only once, unless it is in a weekend that had no runs at
      // all.
      boolean inWeekend = (WEEKEND >> weekday & 1) == 1;
      boolean offAtWeekends = hits[5] + hits[6] == 0 && chances[5] > 0 && chances[6] > 0;
      boolean unproven =
          chances[weekday] < 2 && !(inWeekend && offAtWeekends) && 2L * seen.length > span;
      if (unproven || (hits[weekday] > 0 && 2 * hits[weekday] >= chances[weekday])) {
        mask |= 1 << weekday;
      }
    }
    return explains(mask, hits, chances) ? ofWeekdays(mask) : null;
  }

  /** Whether most runs fall on these weekdays, and most of these weekdays had a run. */
  private static boolean explains(int mask, int[] hits, int[] chances) {
    int inside = 0;
    int possible = 0;
    for (int weekday = 0; weekday < 7; weekday++) {
      if ((mask >> weekday & 1) == 1) {
        inside += hits[weekday];
        possible += chances[weekday];
      }
    }
    return inside >= 0.8 * Arrays.stream(hits).sum() && 2 * inside >= possible;
  }

  private static DayPattern ofWeekdays(int mask) {
    return mask == EVERY_WEEKDAY
        ? DAILY
        : new DayPattern(
            day -> (mask >> Times.weekday(day) & 1) == 1, TimePhrase.ON_WEEKDAYS.text(names(mask)));
  }

  private static Text names(int mask) {
    return Text.names(
        IntStream.range(0, 7)
            .filter(weekday -> (mask >> weekday & 1) == 1)
            .mapToObj(weekday -> TimeText.weekday(DayOfWeek.of(weekday + 1)))
            .toList());
  }
}
