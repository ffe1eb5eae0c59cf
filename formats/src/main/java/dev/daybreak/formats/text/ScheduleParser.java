package dev.daybreak.formats.text;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads schedules. Tasks with the same text share one, and with it the dates already worked out.
 */
public final class ScheduleParser {
  private static final Map<String, String> MACROS =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@midnight", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@quarterly", "0 0 1 1,4,7,10 *",
          "@yearly", "0 0 1 1 *",
          "@annually", "0 0 1 1 *");
  private static final Set<String> UNSCHEDULED = Set.of("none", "@once", "@continuous", "@reboot");

  private final Map<String, Schedule> known = new ConcurrentHashMap<>();

  public Schedule parse(String text) {
    return known.computeIfAbsent(text, ScheduleParser::read);
  }

  private static Schedule read(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (UNSCHEDULED.contains(lower)) {
      return new Schedule.Unscheduled();
    }
    LocalTime clock = TimeParser.clock(text);
    if (clock != null) {
      return new Schedule.At(clock.toSecondOfDay());
    }
    if (lower.matches("@?every .*")) {
      long seconds =
          TimeOffset.parseLength(
              lower.replaceFirst("@?every +(?=\\d)", "").replaceFirst("@?every +", "1"));
      if (seconds < MINUTE) {
        throw new BadInputException(FormatPhrase.SCHEDULE_TOO_FREQUENT.text(Text.quote(text)));
      }
      return new Schedule.Every(seconds);
    }
    List<String> fields = List.of(MACROS.getOrDefault(lower, text).split("\\s+", -1));
    String problem = "";
    if (fields.size() >= 5 && fields.size() <= 7) {
      try {
        return new CronSchedule(fields);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        problem = " (" + e.getMessage() + ")";
      }
    }
    throw new BadInputException(FormatPhrase.NOT_A_SCHEDULE.text(Text.quote(text), problem));
  }
}
