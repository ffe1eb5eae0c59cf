package dev.daybreak.watch.rules;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.settings.WorkingDays;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * When a random pipeline fires and what is promised of it. It is worked out with java.time alone,
 * so that it shares no code with what it tests.
 */
public final class Timetable {
  enum Kind {
    DAILY,
    EVENING,
    WEEKDAYS,
    WEEKDAY_EVENINGS,
    HOLIDAYS,
    WEEKLY,
    LONG,
    MOVED,
    TWICE_DAILY,
    TWO_DUES,
    HOURLY,
    WITHIN,
    OFFICE_HOURS,
    TRIGGERED,
    FRESH
  }

  /** The due is null for a firing that can be late without harm. */
  record Slot(ZonedDateTime fires, ZonedDateTime due) {}

  private record Clocks(List<Integer> seconds, Set<DayOfWeek> days) implements Schedule.Cron {
    @Override
    public String text() {
      return seconds.get(0) / 60 % 60
          + " "
          + seconds.stream().map(second -> "" + second / 3600).collect(Collectors.joining(","))
          + " * * "
          + days.stream().map(day -> "" + day.getValue() % 7).collect(Collectors.joining(","));
    }

    @Override
    public int[] clocks() {
      return seconds.stream().mapToInt(second -> second).toArray();
    }

    @Override
    public int[] clocksOn(long day) {
      return days.contains(LocalDate.ofEpochDay(day).getDayOfWeek()) ? clocks() : new int[0];
    }
  }

  private static final Set<DayOfWeek> ALL = EnumSet.allOf(DayOfWeek.class);
  private static final Set<DayOfWeek> WEEKDAYS = EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);

  final Kind kind;
  public final ZoneId zone;
  final int minute;

  /** The first day that is checked. History ends a few days later. */
  public final LocalDate checked;

  public final LocalDate last;
  final LocalDate spellBegins;
  final List<Slot> slots = new ArrayList<>();

  /** The usual length of one task. A pipeline is at most four long. */
  Duration step = Duration.ofMinutes(20);

  Timing timing;
  WorkingDays days;
  Schedule.Cron cron;

  /** With {@code spell}, its history has some weeks more before the first day that is checked. */
  Timetable(Kind kind, boolean spell, Random random) {
    this.kind = kind;
    zone =
        ZoneId.of(
            List.of("Europe/Berlin", "America/New_York", "Australia/Sydney", "Asia/Shanghai", "UTC")
                .get(random.nextInt(5)));
    minute = 5 * random.nextInt(6);
    // Most checked stretches hold a change of summer time, in one direction or the other.
    Instant some =
        LocalDate.of(2026, 1, 1).plusDays(random.nextInt(365)).atStartOfDay(zone).toInstant();
    ZoneOffsetTransition change =
        random.nextInt(4) == 0 ? null : zone.getRules().nextTransition(some);
    int length = kind == Kind.WEEKLY ? 15 : frequent() ? 2 : 6;
    checked =
        (change == null ? some : change.getInstant())
            .atZone(zone)
            .toLocalDate()
            .minusDays(random.nextInt(length));
    last = checked.plusDays(length);
    spellBegins = checked.minusDays(!spell ? 0 : kind == Kind.WEEKLY ? 28 : frequent() ? 15 : 24);
    fill(
        spellBegins.minusDays(
            kind == Kind.WEEKLY ? 56 : frequent() && kind != Kind.OFFICE_HOURS ? 5 : 22),
        random);
  }

  boolean frequent() {
    return kind.compareTo(Kind.HOURLY) >= 0;
  }

  boolean onceADay() {
    return kind.compareTo(Kind.TWICE_DAILY) < 0;
  }

  private ZonedDateTime at(LocalDate date, int hour, int minutes) {
    return date.atTime(hour, minutes).atZone(zone);
  }

  Schedule.Cron cron(Set<DayOfWeek> weekdays, int minutes, int... hours) {
    return new Clocks(
        Arrays.stream(hours).map(hour -> hour * 3600 + minutes * 60).boxed().toList(), weekdays);
  }

  private void fill(LocalDate first, Random random) {
    List<LocalDate> dates = first.datesUntil(last.plusDays(kind == Kind.WEEKLY ? 9 : 5)).toList();
    int hour = random.nextInt(4);
    switch (kind) {
      case DAILY -> mornings(dates, ALL, hour);
      case WEEKDAYS -> mornings(dates, WEEKDAYS, hour);
      case WEEKLY -> mornings(dates, EnumSet.of(DayOfWeek.of(1 + random.nextInt(7))), hour);
      case HOLIDAYS -> {
        LocalDate off = checked.plusDays(random.nextInt(3));
        days = new WorkingDays(WEEKDAYS, Set.of(off, off.plusDays(1)), Set.of());
        mornings(
            dates.stream().filter(date -> !days.holidays().contains(date)).toList(),
            WEEKDAYS,
            hour);
      }
      case MOVED -> {
        int before = (hour + 1 + random.nextInt(3)) % 4;
        mornings(dates.stream().filter(date -> date.isBefore(checked)).toList(), ALL, before);
        mornings(dates.stream().filter(date -> !date.isBefore(checked)).toList(), ALL, hour);
      }
      case EVENING, WEEKDAY_EVENINGS -> {
        Set<DayOfWeek> weekdays = kind == Kind.EVENING ? ALL : WEEKDAYS;
        days = kind == Kind.EVENING ? null : new WorkingDays(WEEKDAYS, Set.of(), Set.of());
        cron = cron(weekdays, minute, 20 + hour);
        timing = Timing.Due.at(LocalTime.of(7, 0));
        dates.stream()
            .filter(date -> weekdays.contains(date.getDayOfWeek()))
            .forEach(
                date ->
                    slots.add(
                        new Slot(
                            at(date, 20 + hour, minute),
                            at(
                                date.plusDays(
                                    days != null && date.getDayOfWeek() == DayOfWeek.FRIDAY
                                        ? 3
                                        : 1),
                                7,
                                0))));
      }
      case LONG -> {
        step = Duration.ofHours(6);
        cron = cron(ALL, minute, hour);
        timing = Timing.Due.at(LocalTime.of(9, 0)).withCutoff(24 * 3600);
        dates.forEach(
            date -> slots.add(new Slot(at(date, hour, minute), at(date.plusDays(1), 9, 0))));
      }
      case TWICE_DAILY, TWO_DUES -> {
        cron = cron(ALL, minute, 0, 12);
        timing =
            kind == Kind.TWO_DUES
                ? Timing.Due.at(LocalTime.of(7, 0), LocalTime.of(19, 0))
                : Timing.Due.at(LocalTime.of(7, 0));
        for (LocalDate date : dates) {
          slots.add(new Slot(at(date, 0, minute), at(date, 7, 0)));
          slots.add(new Slot(at(date, 12, minute), kind == Kind.TWO_DUES ? at(date, 19, 0) : null));
        }
      }
      case OFFICE_HOURS -> {
        step = Duration.ofMinutes(5);
        cron = cron(WEEKDAYS, minute, 8, 10, 12, 14, 16);
        timing = new Timing.Within(100 * 60);
        dates.stream()
            .filter(date -> WEEKDAYS.contains(date.getDayOfWeek()))
            .forEach(
                date ->
                    IntStream.of(8, 10, 12, 14, 16)
                        .mapToObj(some -> at(date, some, minute))
                        .forEach(fires -> slots.add(new Slot(fires, fires.plusMinutes(100)))));
      }
      case TRIGGERED -> {
        step = Duration.ofMinutes(5);
        timing = new Timing.Within(2 * 3600);
        for (ZonedDateTime fires = at(first, 0, 0);
            fires.toLocalDate().isBefore(last.plusDays(5));
            fires = fires.plusSeconds(3 * 3600 + random.nextInt(9 * 3600))) {
          slots.add(new Slot(fires, fires.plusHours(2)));
        }
      }
      case HOURLY, WITHIN, FRESH -> {
        step = Duration.ofMinutes(2);
        int[] hours = IntStream.range(0, 24).toArray();
        cron = cron(ALL, minute, hours);
        timing =
            kind == Kind.HOURLY
                ? Timing.Due.at(
                    Arrays.stream(hours)
                        .mapToObj(some -> LocalTime.of(some, (minute + 50) % 60))
                        .toArray(LocalTime[]::new))
                : kind == Kind.WITHIN
                    ? new Timing.Within(50 * 60)
                    : new Timing.Fresh(4 * 3600 + 1800);
        for (ZonedDateTime fires = at(first, 0, minute);
            fires.toLocalDate().isBefore(last.plusDays(2));
            fires = fires.plusHours(1)) {
          slots.add(new Slot(fires, fires.plusMinutes(50)));
        }
      }
    }
  }

  private void mornings(List<LocalDate> dates, Set<DayOfWeek> weekdays, int hour) {
    cron = cron(weekdays, minute, hour);
    timing = Timing.Due.at(LocalTime.of(9, 0));
    dates.stream()
        .filter(date -> weekdays.contains(date.getDayOfWeek()))
        .forEach(date -> slots.add(new Slot(at(date, hour, minute), at(date, 9, 0))));
  }
}
