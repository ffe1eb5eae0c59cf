package dev.daybreak.core.settings;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A calendar: some weekdays, minus holidays, plus extra working days. */
public record WorkingDays(
    Set<DayOfWeek> weekdays, Set<LocalDate> holidays, Set<LocalDate> workdays) {
  /**
   * Whether it lists holidays, but none for a year. A year's list may begin in the December before,
   * so that month alone does not count.
   */
  public boolean lacks(int year) {
    return !holidays.isEmpty()
        && Stream.concat(holidays.stream(), workdays.stream())
            .noneMatch(date -> date.getYear() == year && date.getMonth() != Month.DECEMBER)
        && holidays.stream()
            .filter(date -> date.getYear() == year)
            .allMatch(date -> date.getDayOfMonth() > 28);
  }

  /**
   * Whether a date is the n-th working day of its month; a negative n counts from the end. In a
   * month that has fewer, the furthest one is.
   */
  public boolean isWorkingDayOfMonth(LocalDate date, int n) {
    if (!includes(date)) {
      return false;
    }
    LocalDate first = date.withDayOfMonth(1);
    List<LocalDate> working = first.datesUntil(first.plusMonths(1)).filter(this::includes).toList();
    return date.equals(
        working.get(n > 0 ? Math.min(n, working.size()) - 1 : Math.max(0, working.size() + n)));
  }

  public boolean includes(LocalDate date) {
    return workdays.contains(date)
        || (weekdays.contains(date.getDayOfWeek()) && !holidays.contains(date));
  }
}
