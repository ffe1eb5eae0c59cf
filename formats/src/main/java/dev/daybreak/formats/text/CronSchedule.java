package dev.daybreak.formats.text;

import static dev.daybreak.core.time.Times.DAY;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.daybreak.core.graph.Schedule;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Unix or Quartz cron expression. It is evaluated on a clock without summer time; the core adds
 * that.
 */
final class CronSchedule implements Schedule.Cron {
  private static final CronParser UNIX =
      new CronParser(
          CronDefinitionBuilder.defineCron()
              .withMinutes()
              .withValidRange(0, 59)
              .withStrictRange()
              .and()
              .withHours()
              .withValidRange(0, 23)
              .withStrictRange()
              .and()
              .withDayOfMonth()
              .withValidRange(1, 31)
              .supportsL()
              .withStrictRange()
              .and()
              .withMonth()
              .withValidRange(1, 12)
              .withStrictRange()
              .and()
              .withDayOfWeek()
              .withValidRange(0, 7)
              .withMondayDoWValue(1)
              .withIntMapping(7, 0)
              .supportsHash()
              .supportsL()
              .withStrictRange()
              .and()
              .instance());
  private static final CronParser QUARTZ =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ));
  private static final int[] NEVER = {};
  private static final int MOST_A_DAY = 24 * 60;

  private final String text;
  private final ExecutionTime dates;
  private final int[] clocks;
  private final Map<Integer, BitSet> daysByYear = new ConcurrentHashMap<>();

  /**
   * The fields that choose clock times and those that choose dates are independent, so each is
   * asked alone.
   */
  CronSchedule(List<String> fields) {
    text = String.join(" ", fields);
    boolean quartz = fields.size() > 5;
    CronParser parser = quartz ? QUARTZ : UNIX;
    int timeFields = quartz ? 3 : 2;
    dates =
        ExecutionTime.forCron(
            parser.parse(
                "0 ".repeat(timeFields)
                    + String.join(" ", fields.subList(timeFields, fields.size()))));
    ExecutionTime times =
        ExecutionTime.forCron(
            parser.parse(
                String.join(" ", fields.subList(0, timeFields)) + (quartz ? " * * ?" : " * * *")));
    ZonedDateTime midnight = LocalDate.of(2001, 1, 2).atStartOfDay(ZoneOffset.UTC);
    clocks =
        Stream.iterate(
                times.nextExecution(midnight.minusSeconds(1)),
                Optional::isPresent,
                time -> times.nextExecution(time.orElseThrow()))
            .mapToLong(time -> time.orElseThrow().toEpochSecond() - midnight.toEpochSecond())
            .takeWhile(second -> second < DAY)
            .limit(MOST_A_DAY + 1)
            .mapToInt(Math::toIntExact)
            .toArray();
    if (clocks.length > MOST_A_DAY) {
      throw new IllegalArgumentException("it fires more often than the limit of 1,440 times a day");
    }
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CronSchedule cron && cron.text.equals(text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public int[] clocksOn(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    return daysByYear.computeIfAbsent(date.getYear(), this::daysOf).get(date.getDayOfYear())
        ? clocks
        : NEVER;
  }

  /**
   * Computes a whole year's firing days at once. Asking date by date would be slow, because for a
   * cron that never fires each lookup searches years ahead.
   */
  private BitSet daysOf(int year) {
    BitSet days = new BitSet();
    ZonedDateTime from = LocalDate.of(year, 1, 1).atStartOfDay(ZoneOffset.UTC).minusSeconds(1);
    Stream.iterate(
            dates.nextExecution(from),
            date -> date.isPresent() && date.get().getYear() == year,
            date -> dates.nextExecution(date.orElseThrow()))
        .forEach(date -> days.set(date.orElseThrow().getDayOfYear()));
    return days;
  }

  @Override
  public int[] clocks() {
    return clocks.clone();
  }

  @Override
  public Schedule.@Nullable Firings narrowReading() {
    String[] fields = text.split(" ", -1);
    if (fields.length != 5
        || fields[2].equals("*")
        || fields[4].equals("*")
        || !(fields[2].startsWith("*") || fields[4].startsWith("*"))) {
      return null;
    }
    CronSchedule byDate =
        new CronSchedule(List.of(fields[0], fields[1], fields[2], fields[3], "*"));
    CronSchedule byWeekday =
        new CronSchedule(List.of(fields[0], fields[1], "*", fields[3], fields[4]));
    return day -> byDate.clocksOn(day).length > 0 ? byWeekday.clocksOn(day) : NEVER;
  }
}
