package dev.daybreak.sources.dolphinscheduler;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.time.TimeOffset;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The runs that a dependent node's dateValue stands for, as an edge's offset and span. */
record DateValue(TimeOffset offset, TimeOffset span) {
  private static final Pattern LAST = Pattern.compile("last(\\d{1,3})(Hour|Day)s?");

  /**
   * Returns null for an unknown value. Values that name a week or a month have a different offset
   * each day, so {@code today} is needed.
   */
  static @Nullable DateValue of(String value, LocalDate today) {
    Matcher last = LAST.matcher(value);
    if (last.matches()) {
      int count = Integer.parseInt(last.group(1));
      return last.group(2).equals("Day")
          ? days(today, today.minusDays(1), count)
          : new DateValue(
              new TimeOffset(0, -HOUR), new TimeOffset(0, count == 1 ? 0 : count * HOUR));
    }
    LocalDate lastMonday = today.with(DayOfWeek.MONDAY).minusWeeks(1);
    LocalDate lastMonthEnd = today.withDayOfMonth(1).minusDays(1);
    return switch (value) {
      case "today", "currentHour" -> days(today, today, 1);
      case "thisWeek" -> days(today, today, today.getDayOfWeek().getValue());
      case "thisMonth" -> days(today, today, today.getDayOfMonth());
      case "thisMonthBegin" -> days(today, today.withDayOfMonth(1), 1);
      case "thisMonthEnd" -> days(today, today.withDayOfMonth(today.lengthOfMonth()), 1);
      case "lastWeek" -> days(today, lastMonday.plusDays(6), 7);
      case "lastMonth" -> days(today, lastMonthEnd, lastMonthEnd.getDayOfMonth());
      case "lastMonthBegin" -> days(today, lastMonthEnd.withDayOfMonth(1), 1);
      case "lastMonthEnd" -> days(today, lastMonthEnd, 1);
      default ->
          Arrays.stream(DayOfWeek.values())
              .filter(day -> value.equalsIgnoreCase("last" + day))
              .findFirst()
              .map(day -> days(today, lastMonday.with(day), 1))
              .orElse(null);
    };
  }

  private static DateValue days(LocalDate today, LocalDate last, int count) {
    return new DateValue(
        new TimeOffset((int) (last.toEpochDay() - today.toEpochDay()), 0),
        new TimeOffset(count == 1 ? 0 : count, 0));
  }
}
