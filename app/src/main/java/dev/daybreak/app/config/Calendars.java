package dev.daybreak.app.config;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.formats.csv.CalendarFile;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads dates, and the days on which deadlines apply. */
final class Calendars {
  private static final int LONGEST_RANGE_DAYS = 3660;
  private static final Set<DayOfWeek> MONDAY_TO_FRIDAY =
      EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);

  final List<Path> files = new ArrayList<>();
  private final TimeParser timeParser;
  private final Map<String, WorkingDays> named = new HashMap<>();

  Calendars(YamlValue calendars, TimeParser timeParser, Charset encoding) {
    this.timeParser = timeParser;
    calendars
        .entries()
        .forEach(
            (name, calendar) ->
                named.put(
                    name,
                    calendar
                        .attempt(() -> read(calendar, encoding))
                        .orElse(new WorkingDays(MONDAY_TO_FRIDAY, Set.of(), Set.of()))));
  }

  private WorkingDays read(YamlValue calendar, Charset encoding) {
    calendar.only("weekdays holidays workdays files");
    Set<DayOfWeek> weekdays =
        calendar.get("weekdays").present() ? weekdays(calendar.get("weekdays")) : MONDAY_TO_FRIDAY;
    Set<LocalDate> holidays = dates(calendar.get("holidays"));
    Set<LocalDate> workdays = dates(calendar.get("workdays"));
    for (YamlValue file : calendar.get("files").items()) {
      files.add(file.path());
      CalendarFile.read(file.path(), encoding, timeParser, holidays, workdays);
    }
    if (calendar.get("files").present() && holidays.isEmpty()) {
      throw calendar.get("files").error(ConfigPhrase.CALENDAR_HAS_NO_HOLIDAY.text());
    }
    return new WorkingDays(weekdays, holidays, workdays);
  }

  /** As YAML that needs no other file. */
  String text() {
    Function<Set<?>, List<String>> sorted =
        some -> some.stream().map(Object::toString).sorted().toList();
    Map<String, Object> all = new TreeMap<>();
    named.forEach(
        (name, days) ->
            all.put(
                name,
                Map.of(
                    "weekdays",
                    sorted.apply(days.weekdays()),
                    "holidays",
                    sorted.apply(days.holidays()),
                    "workdays",
                    sorted.apply(days.workdays()))));
    return all.isEmpty() ? "" : "calendars: " + Json.text(all) + "\n";
  }

  /** A calendar's name, or weekdays. */
  WorkingDays days(YamlValue days) {
    List<YamlValue> items = days.items();
    if (items.isEmpty()) {
      throw days.error(ConfigPhrase.DAYS_EMPTY.text());
    }
    WorkingDays calendar = items.size() == 1 ? named.get(items.get(0).text()) : null;
    return calendar != null ? calendar : new WorkingDays(weekdays(days), Set.of(), Set.of());
  }

  private Set<DayOfWeek> weekdays(YamlValue list) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (YamlValue item : list.items()) {
      for (String word : item.text().split("\\s*,\\s*", -1)) {
        days.addAll(item.parse(text -> weekdays(word)));
      }
    }
    return days;
  }

  private Set<DayOfWeek> weekdays(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.matches("weekdays?")) {
      return MONDAY_TO_FRIDAY;
    }
    if (lower.matches("weekends?")) {
      return EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
    }
    String[] ends = lower.split("\\s*(?:-|\\.\\.)\\s*", 2);
    DayOfWeek last = weekday(ends[ends.length - 1], word);
    Set<DayOfWeek> days = EnumSet.of(last);
    for (DayOfWeek day = weekday(ends[0], word); day != last; day = day.plus(1)) {
      days.add(day);
    }
    return days;
  }

  private DayOfWeek weekday(String name, String typed) {
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && day.name().toLowerCase(Locale.ROOT).startsWith(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    ConfigPhrase.NEITHER_WEEKDAY_NOR_CALENDAR.text(
                        Text.quote(typed),
                        SpellingHints.hint(typed, named.keySet(), ConfigPhrase.DAYS_HINT.text()))));
  }

  /** Dates, and ranges written first..last. */
  Set<LocalDate> dates(YamlValue list) {
    Set<LocalDate> dates = new HashSet<>();
    list.each(item -> item.parse(this::range)).forEach(dates::addAll);
    return dates;
  }

  private List<LocalDate> range(String text) {
    String[] ends = text.split("\\s*\\.\\.\\s*", 2);
    LocalDate first = timeParser.parse(ends[0]).date();
    LocalDate last = timeParser.parse(ends[ends.length - 1]).date();
    if (last.isBefore(first) || last.isAfter(first.plusDays(LONGEST_RANGE_DAYS))) {
      throw new BadInputException(ConfigPhrase.BAD_DATE_RANGE.text(Text.quote(text)));
    }
    return first.datesUntil(last.plusDays(1)).toList();
  }
}
