package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ScheduleParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each DAG's schedule, and works out its zone, which the API gives wrongly. */
final class Timetables {
  private static final int FIRINGS_HELD = 12;
  private static final Pattern DELTA =
      Pattern.compile("(?:(\\d{1,3}) days?, )?(\\d{1,2}):(\\d\\d):(\\d\\d)");

  /** Both fields are null if the schedule can only be learned from history. */
  record Timetable(@Nullable Schedule schedule, @Nullable ZoneId zone) {
    static final Timetable UNKNOWN = new Timetable(null, null);

    /** The firing after one, or {@link Times#NONE} if that is not known. */
    long after(long firing) {
      if (schedule instanceof Schedule.Cron cron && zone != null) {
        return new Recurrence.Wall(cron, WallClock.of(zone)).after(firing);
      }
      return schedule instanceof Schedule.Every every ? firing + every.seconds() : NONE;
    }
  }

  private final List<ZoneId> likely;
  private final ScheduleParser schedules = new ScheduleParser();
  private final Map<String, TreeSet<Long>> firings = new HashMap<>();

  Timetables(List<ZoneId> likely) {
    this.likely = likely;
  }

  void learn(JsonNode run) {
    if (run.path("run_type").asText().equals("scheduled")) {
      TreeSet<Long> own =
          firings.computeIfAbsent(run.path("dag_id").asText(), dag -> new TreeSet<>());
      own.add(Json.instant(run, "run_after", "data_interval_end"));
      if (own.size() > FIRINGS_HELD) {
        own.pollFirst();
      }
    }
  }

  Timetable of(JsonNode dag) {
    Schedule schedule = schedule(dag);
    if (!(schedule instanceof Schedule.Cron cron)) {
      return new Timetable(schedule, null);
    }
    long next = nextFiring(dag);
    List<Long> all =
        Stream.concat(
                firings.getOrDefault(dag.path("dag_id").asText(), new TreeSet<>()).stream(),
                Stream.of(next))
            .filter(time -> time != NONE)
            .toList();
    // Past firings tell zones apart across a change of summer time, unless the schedule has changed
    // since.
    return zone(cron, all)
        .or(() -> zone(cron, all.subList(all.size() - 1, all.size())))
        .map(zone -> new Timetable(cron, zone))
        .orElse(Timetable.UNKNOWN);
  }

  private Optional<ZoneId> zone(Schedule.Cron cron, List<Long> times) {
    Predicate<ZoneId> fits =
        zone ->
            times.stream()
                .map(time -> LocalDateTime.ofInstant(Instant.ofEpochSecond(time), zone))
                .allMatch(
                    local ->
                        Arrays.binarySearch(
                                cron.clocksOn(local.toLocalDate().toEpochDay()),
                                local.toLocalTime().toSecondOfDay())
                            >= 0);
    return likely.stream()
        .filter(fits)
        .findFirst()
        .or(
            () ->
                ZoneId.getAvailableZoneIds().stream()
                    .sorted(
                        Comparator.comparing((String id) -> !id.startsWith("Etc/GMT"))
                            .thenComparing(id -> id))
                    .map(ZoneId::of)
                    .filter(fits)
                    .findFirst());
  }

  private @Nullable Schedule schedule(JsonNode dag) {
    JsonNode interval = dag.path("schedule_interval");
    String text =
        dag.has("timetable_summary")
            ? Json.first(dag, "timetable_summary").replaceFirst("^(Asset|Dataset) or ", "")
            : Json.first(interval, "value");
    Matcher delta = DELTA.matcher(text);
    long every =
        delta.matches()
            ? Long.parseLong(requireNonNullElse(delta.group(1), "0")) * DAY
                + Long.parseLong(delta.group(2)) * HOUR
                + Long.parseLong(delta.group(3)) * MINUTE
            : interval.path("__type").asText().equals("TimeDelta")
                ? interval.path("days").asLong() * DAY + interval.path("seconds").asLong()
                : 0;
    try {
      // Accept only five fields. Six would be parsed as Quartz, which puts seconds first, but
      // Airflow puts them last.
      return every >= MINUTE
          ? new Schedule.Every(every)
          : text.matches("@\\w+|(\\S+\\s+){4}\\S+") ? schedules.parse(text) : null;
    } catch (BadInputException e) {
      return null;
    }
  }

  private static long nextFiring(JsonNode dag) {
    try {
      // Airflow 2 blanks the first two while a DAG has as many runs as it may.
      return Json.instant(
          dag,
          "next_dagrun_run_after",
          "next_dagrun_create_after",
          "next_dagrun_data_interval_end");
    } catch (BadInputException e) {
      // A DAG that is to catch up from 1970 says nothing about today's zone.
      return NONE;
    }
  }
}
