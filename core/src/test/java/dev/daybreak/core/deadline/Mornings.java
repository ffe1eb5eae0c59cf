package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.KnownSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows and the graph of a small pipeline, load and then publish, on days counted from Monday 5
 * January 2026 in UTC.
 */
final class Mornings {
  static final LocalDate FIRST = LocalDate.of(2026, 1, 5);

  private record Daily(List<Integer> seconds) implements Schedule.Cron {
    @Override
    public String text() {
      return seconds.toString();
    }

    @Override
    public int[] clocks() {
      return seconds.stream().mapToInt(second -> second).toArray();
    }

    @Override
    public int[] clocksOn(long day) {
      return clocks();
    }
  }

  final Graph.Builder graph = new Graph.Builder();
  private final Runs runs = new Runs();
  private long end;

  Mornings() {
    graph.add(Edge.of("load", "publish"));
  }

  static long at(int day, String time) {
    return FIRST.plusDays(day).atTime(LocalTime.parse(time)).toEpochSecond(ZoneOffset.UTC);
  }

  static Task stated(String name, String... times) {
    return new Task(
        name,
        "",
        new Daily(Stream.of(times).map(time -> LocalTime.parse(time).toSecondOfDay()).toList()),
        null,
        null,
        "",
        false,
        TriggerRule.ALL_SUCCESS);
  }

  static Deadline due(String time) {
    return Deadline.of("report", "publish", LocalTime.parse(time), ZoneOffset.UTC);
  }

  static Attempt success(String task, Cycle cycle, long start, long minutes) {
    return new Attempt(
        task,
        cycle,
        1,
        "",
        AttemptState.SUCCESS,
        Trigger.SCHEDULED,
        NONE,
        start,
        start + minutes * MINUTE,
        NONE);
  }

  Mornings add(Attempt row) {
    graph.mention(row.task());
    runs.merge(row);
    end = Math.max(end, row.lastTime());
    return this;
  }

  /** The load takes some minutes, and publish five more. Each run is named for its date. */
  Mornings ran(IntStream days, String start, long minutes) {
    days.forEach(
        day -> {
          Cycle cycle = Cycle.of(FIRST.plusDays(day));
          add(success("load", cycle, at(day, start), minutes))
              .add(success("publish", cycle, at(day, start) + minutes * MINUTE, 5));
        });
    return this;
  }

  OccurrenceFinder finder(Deadline deadline, KnownSchedules known) {
    return new OccurrenceFinder(
        Settings.of(ZoneOffset.UTC, List.of(deadline)),
        graph.build(),
        runs,
        new DeadlineFacts(known, Map.of(), Map.of(), Map.of()),
        end);
  }

  OccurrenceFinder finder(Deadline deadline) {
    return finder(deadline, KnownSchedules.none(end));
  }

  /**
   * A letter for each occurrence on the days from one up to another: o for on time, L for late and
   * M for missed.
   */
  static String outcomes(OccurrenceFinder finder, int from, int until) {
    return finder.between(at(from, "00:00"), at(until, "00:00") - 1).stream()
        .map(one -> Outcome.of(one, finder.landings().of(one), null, Long.MAX_VALUE))
        .map(outcome -> !outcome.late() ? "o" : outcome.landed() == NONE ? "M" : "L")
        .collect(Collectors.joining());
  }

  String outcomes(Deadline deadline, int from, int until) {
    return outcomes(finder(deadline), from, until);
  }
}
