package dev.daybreak.app.config;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.Shift;
import dev.daybreak.sources.text.Schedules;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads a deadline's due, within or fresh, and its working_day. */
final class TimingKeys {
  private static final long SHORTEST_GAP = 5 * MINUTE;
  private static final List<String> KINDS = List.of("due", "within", "fresh");

  private TimingKeys() {}

  static Timing read(YamlValue deadline) {
    List<String> given = KINDS.stream().filter(key -> deadline.get(key).present()).toList();
    if (given.isEmpty()) {
      throw deadline.error(
          "a deadline needs one of due, within and fresh; add one, such as due: \"07:30\", within: 45m or fresh: 6h");
    }
    if (given.size() > 1) {
      throw deadline
          .get(given.get(1))
          .error(
              "a deadline has only one of due, within and fresh; remove "
                  + String.join(" or ", given));
    }
    if (given.get(0).equals("due")) {
      return due(deadline);
    }
    for (String key : List.of("days_after", "working_day")) {
      if (deadline.get(key).present()) {
        throw deadline.get(key).error(key + " goes only with due; remove it");
      }
    }
    YamlValue value = deadline.get(given.get(0));
    long seconds = value.parse(Shift::parseLength);
    boolean within = given.get(0).equals("within");
    if (seconds < (within ? MINUTE : SHORTEST_GAP)) {
      throw value.error(
          given.get(0)
              + " is shorter than the limit of "
              + (within ? "one minute" : "five minutes")
              + "; lengthen it");
    }
    return within ? new Timing.Within(seconds) : new Timing.Fresh(seconds);
  }

  private static Timing.Due due(YamlValue deadline) {
    YamlValue value = deadline.get("due");
    List<YamlValue> items = value.items();
    if (items.isEmpty()) {
      throw value.error("due lists no time; write one such as \"07:30\"");
    }
    Schedule.Cron cron =
        items.size() == 1 ? items.get(0).parse(TimingKeys::cron).orElse(null) : null;
    Stream<LocalTime> clocks =
        cron != null
            ? Arrays.stream(cron.clocks()).mapToObj(LocalTime::ofSecondOfDay)
            : items.stream().map(item -> item.parse(SettingsFile::clock));
    Timing.Due due =
        new Timing.Due(clocks.sorted().distinct().toList(), cron, workingDay(deadline));
    if (due.gaps()[0] < SHORTEST_GAP) {
      throw value.error(
          "it is due more often than the limit of every five minutes; space its times out");
    }
    return due;
  }

  /** Empty if the text is meant as a time of day. */
  private static Optional<Schedule.Cron> cron(String text) {
    int fields = text.strip().split("\\s+", -1).length;
    if (fields < 3 && !text.startsWith("@")) {
      return Optional.empty();
    }
    if (fields == 5 || fields == 1) {
      if (new Schedules().parse(text.strip()) instanceof Schedule.Cron cron) {
        // The dates of any cron come round within four years.
        if (LongStream.range(0, 1470).noneMatch(day -> cron.clocksOn(day).length > 0)) {
          throw new BadInputException(
              BadInputException.quote(text)
                  + " names a date that does not exist, so it is never due; correct it");
        }
        return Optional.of(cron);
      }
    }
    throw new BadInputException(
        BadInputException.quote(text)
            + " is neither a time nor a cron of five fields; write \"07:30\", [\"07:00\", \"19:00\"] or \"40 * * * *\"");
  }

  private static int workingDay(YamlValue deadline) {
    YamlValue value = deadline.get("working_day");
    if (!value.present()) {
      return 0;
    }
    if (!deadline.get("days").present()) {
      throw value.error(
          "working_day needs to know the working days; add days: weekdays, or the name of a calendar");
    }
    int day = value.integer(-31, 31, 0);
    if (day == 0) {
      throw value.error(
          "working days are counted from 1, or back from -1 for the last; change the 0");
    }
    return day;
  }
}
