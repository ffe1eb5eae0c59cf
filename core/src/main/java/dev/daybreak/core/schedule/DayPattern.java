package dev.daybreak.core.schedule;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.TimePhrase;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The dates on which a pipeline is assumed to fire.
 *
 * @param weekdays the days that count, as bits from Monday up
 * @param places if any, it fires only on these of a month's days that count, -1 being the last
 * @param every it fires on every so many days, counted from the epoch day {@code anchor}
 */
public record DayPattern(int weekdays, List<Integer> places, int every, long anchor) {
  private static final int ALL = 0b111_1111;
  private static final int MONDAY_TO_FRIDAY = 0b001_1111;
  static final DayPattern DAILY = on(ALL);

  static DayPattern on(int weekdays) {
    return new DayPattern(weekdays, List.of(), 1, 0);
  }

  static DayPattern every(long days, long anchor) {
    return days == 7
        ? on(1 << Times.weekday(anchor))
        : new DayPattern(ALL, List.of(), (int) days, days == 1 ? 0 : anchor);
  }

  boolean includes(long day) {
    return counts(weekdays, day)
        && (day - anchor) % every == 0
        && (places.isEmpty()
            || places.contains(place(weekdays, day, Integer.signum(places.get(0)))));
  }

  private static boolean counts(int weekdays, long day) {
    return (weekdays >> Times.weekday(day) & 1) == 1;
  }

  /** A day's number among those that count in its month, from the start (1) or the end (-1). */
  private static int place(int weekdays, long day, int direction) {
    LocalDate date = LocalDate.ofEpochDay(day);
    int days =
        direction > 0 ? date.getDayOfMonth() : date.lengthOfMonth() - date.getDayOfMonth() + 1;
    return direction
        * (int)
            LongStream.range(0, days).filter(i -> counts(weekdays, day - direction * i)).count();
  }

  /**
   * The pattern of some epoch days, ascending and distinct; null if they are few and follow none.
   */
  static @Nullable DayPattern of(long[] seen) {
    long span = seen[seen.length - 1] - seen[0] + 1;
    long step =
        IntStream.range(1, seen.length).mapToLong(i -> seen[i] - seen[i - 1]).min().orElse(1);
    if (step > 1
        && step < 28
        && (step == 7 || seen.length > 2)
        && 2L * seen.length > span / step + 1
        && Arrays.stream(seen).allMatch(day -> (day - seen[0]) % step == 0)) {
      return every(step, seen[0]);
    }
    return span > 8L * seen.length ? monthly(seen) : weekly(seen, span);
  }

  private static @Nullable DayPattern monthly(long[] seen) {
    for (int weekdays : new int[] {ALL, MONDAY_TO_FRIDAY, 1 << Times.weekday(seen[0])}) {
      for (int direction : new int[] {1, -1}) {
        List<Integer> all =
            Arrays.stream(seen)
                .filter(day -> counts(weekdays, day))
                .mapToObj(day -> place(weekdays, day, direction))
                .toList();
        List<Integer> repeated =
            all.stream().filter(place -> Collections.frequency(all, place) > 1).toList();
        List<Integer> places = repeated.stream().distinct().sorted().toList();
        double months = (seen[seen.length - 1] - seen[0]) / 30.0 + 1;
        if (repeated.size() >= 0.8 * seen.length
            && repeated.size() >= 0.7 * months * places.size()) {
          return new DayPattern(weekdays, places, 1, 0);
        }
      }
    }
    return null;
  }

  /**
   * A weekday is left out if it had no run, or only one stray run in an otherwise regular pattern.
   */
  private static @Nullable DayPattern weekly(long[] seen, long span) {
    int[] hits = new int[7];
    int[] chances = new int[7];
    Arrays.stream(seen).forEach(day -> hits[Times.weekday(day)]++);
    LongStream.range(seen[0], seen[0] + span).forEach(day -> chances[Times.weekday(day)]++);
    boolean offAtWeekends = hits[5] + hits[6] == 0 && chances[5] > 0 && chances[6] > 0;
    for (int stray : new int[] {1, 0}) {
      int[] kept =
          IntStream.range(0, 7)
              .filter(
                  day ->
                      hits[day] > (chances[day] > 2 ? stray : 0)
                          || (chances[day] < 2 && !(day >= 5 && offAtWeekends)))
              .toArray();
      int inside = Arrays.stream(kept).map(day -> hits[day]).sum();
      if (inside >= seen.length - stray
          && inside
              >= (stray == 1 ? 0.9 : 0.6) * Arrays.stream(kept).map(day -> chances[day]).sum()) {
        return on(Arrays.stream(kept).map(day -> 1 << day).sum());
      }
    }
    return 3L * seen.length >= span ? DAILY : null;
  }

  Text description() {
    Text names =
        Text.names(
            IntStream.range(0, 7)
                .filter(day -> (weekdays >> day & 1) == 1)
                .mapToObj(day -> TimeText.weekday(DayOfWeek.of(day + 1)))
                .toList());
    if (places.isEmpty()) {
      return every > 1
          ? TimePhrase.EVERY_DAYS.text(every)
          : weekdays == ALL ? TimePhrase.DAILY.text() : TimePhrase.ON_WEEKDAYS.text(names);
    }
    return (places.get(0) < 0 ? TimePhrase.MONTHLY_FROM_END : TimePhrase.MONTHLY_BY_PLACE)
        .text(
            weekdays == ALL
                ? TimePhrase.ANY_DAY
                : weekdays == MONDAY_TO_FRIDAY ? TimePhrase.WORKING_DAY : names,
            places.stream().map(place -> "" + Math.abs(place)).collect(Collectors.joining(", ")));
  }
}
