package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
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
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Two small pipelines beside the demo's warehouse: one that runs every hour, and one whose last
 * task waits for the clock and so is often late.
 */
final class DemoExtras {
  private static final String HOURLY = "clicks.publish";
  private static final String EXTRACT = "export.extract";
  private static final String SEND = "export.send";

  private DemoExtras() {}

  static List<Deadline> deadlines() {
    Timing hourly =
        Timing.Due.at(
            IntStream.range(0, 24)
                .mapToObj(hour -> LocalTime.of(hour, 40))
                .toArray(LocalTime[]::new));
    return List.of(
        Deadline.of("clicks-hourly", HOURLY, hourly, DemoNight.ZONE),
        Deadline.of("export-daily", SEND, LocalTime.of(23, 30), DemoNight.ZONE));
  }

  static void addTo(Graph.Builder graph) {
    graph.add(
        new Task(
            HOURLY,
            "marketing",
            new Schedule.Every(HOUR),
            null,
            1,
            "",
            false,
            TriggerRule.ALL_SUCCESS));
    graph.add(
        new Task(
            EXTRACT,
            "partners",
            new Schedule.At((int) (21 * HOUR)),
            null,
            1,
            "",
            false,
            TriggerRule.ALL_SUCCESS));
    graph.add(
        new Task(
            SEND,
            "partners",
            new Schedule.At((int) (23 * HOUR)),
            null,
            1,
            "",
            false,
            TriggerRule.ALL_SUCCESS));
    graph.add(Edge.of(EXTRACT, SEND));
  }

  /** Every attempt from the first night until a day after the demo begins. */
  static List<Attempt> attempts() {
    Random random = new Random(1);
    WallClock clock = WallClock.of(DemoNight.ZONE);
    List<Attempt> rows = new ArrayList<>();
    for (long hour = DemoNight.START - 7 * DAY; hour < DemoNight.START + DAY; hour += HOUR) {
      rows.add(success(HOURLY, Cycle.at(hour), hour, 10 * MINUTE + random.nextLong(6 * MINUTE)));
    }
    for (long day = Warehouse.FIRST_NIGHT.toEpochDay(); day <= clock.day(DemoNight.START); day++) {
      Cycle cycle = Cycle.of(LocalDate.ofEpochDay(day));
      rows.add(
          success(
              EXTRACT,
              cycle,
              clock.instant(day * DAY + 21 * HOUR),
              30 * MINUTE + random.nextLong(10 * MINUTE)));
      rows.add(
          success(
              SEND,
              cycle,
              clock.instant(day * DAY + 23 * HOUR),
              (day % 4 == 1 ? 31 : 24) * MINUTE + random.nextLong(3 * MINUTE)));
    }
    return rows;
  }

  private static Attempt success(String task, Cycle cycle, long firing, long seconds) {
    return new Attempt(
        task,
        cycle,
        1,
        "",
        AttemptState.SUCCESS,
        Trigger.SCHEDULED,
        NONE,
        firing + 5,
        firing + 5 + seconds,
        NONE);
  }
}
