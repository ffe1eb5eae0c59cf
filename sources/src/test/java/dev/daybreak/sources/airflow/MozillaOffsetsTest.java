package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Scores the offsets that are inferred from end times, which is all there is when a sensor's log
 * cannot be read. The graph, the schedules and the true offsets are Mozilla's. The durations are
 * simulated, and cycles are named as in Airflow 2, for the firing before.
 */
class MozillaOffsetsTest {
  private static final long FIRST = LocalDate.of(2026, 3, 1).toEpochDay() * DAY;
  private static final long LAST = FIRST + 30 * DAY;

  private final Map<String, Recurrence> firings = new HashMap<>();
  private final Map<String, List<String>> upstream = new HashMap<>();
  private final Map<String, Long> offsets = new TreeMap<>();
  private final Map<String, Long> ends = new HashMap<>();
  private final Random random = new Random(1);

  private static List<String[]> rows(String file) throws IOException {
    return Files.readAllLines(Outside.shared("real/mozilla/" + file)).stream()
        .skip(1)
        .map(line -> line.split(",", file.equals("dags.csv") ? 2 : -1))
        .toList();
  }

  /** When a run ends, or NONE if it has no such cycle or waits for one that never comes. */
  private long end(String task, long cycle) {
    Recurrence own = firings.get(task);
    if (own == null || !own.includes(cycle)) {
      return NONE;
    }
    Long known = ends.get(task + cycle);
    if (known != null) {
      return known;
    }
    long ready = own.after(cycle);
    for (String other : upstream.getOrDefault(task, List.of())) {
      long input =
          firings.containsKey(other) ? end(other, cycle + offsets.getOrDefault(task, 0L)) : ready;
      ready = input == NONE || ready == NONE ? NONE : Math.max(ready, input);
    }
    // A sensor pokes every five minutes. Other tasks take from one minute to half an hour, each
    // with its own usual time.
    double takes =
        offsets.containsKey(task)
            ? 5 * MINUTE * random.nextDouble()
            : MINUTE
                * Math.pow(30, new SplittableRandom(task.hashCode()).nextDouble())
                * Math.exp(0.3 * random.nextGaussian());
    ends.put(task + cycle, ready == NONE ? NONE : ready + Math.round(takes));
    return ends.get(task + cycle);
  }

  private NavigableMap<Long, Long> seen(String task) {
    NavigableMap<Long, Long> seen = new TreeMap<>();
    LongStream.iterate(
            firings.get(task).after(FIRST),
            cycle -> cycle != NONE && cycle < LAST,
            firings.get(task)::after)
        .filter(cycle -> end(task, cycle) != NONE && end(task, cycle) < LAST)
        .forEach(cycle -> seen.put(cycle, end(task, cycle)));
    return seen;
  }

  @Test
  void mostOffsetsAreInferredRightly() throws IOException {
    Map<String, Recurrence> dags = new HashMap<>();
    for (String[] dag : rows("dags.csv")) {
      String text = dag[1].replace("\"", "");
      if (text.matches("@(daily|hourly|weekly|monthly)|(\\S+ ){4}\\S+")
          && new ScheduleParser().parse(text) instanceof Schedule.Cron cron) {
        dags.put(dag[0], new Recurrence.Wall(cron, WallClock.of(ZoneOffset.UTC)));
      }
    }
    rows("edges.csv")
        .forEach(edge -> upstream.computeIfAbsent(edge[1], same -> new ArrayList<>()).add(edge[0]));
    for (String[] task : rows("tasks.csv")) {
      if (dags.containsKey(task[1])) {
        firings.put(task[0], dags.get(task[1]));
      }
      if (task[2].equals("ExternalTaskSensor")) {
        offsets.put(task[0], task[3].isEmpty() ? 0 : -(long) Double.parseDouble(task[3]));
      }
    }
    Map<String, Integer> counts = new TreeMap<>();
    offsets.forEach(
        (sensor, truth) -> {
          String other = upstream.getOrDefault(sensor, List.of("")).get(0);
          boolean scored =
              firings.containsKey(sensor) && firings.containsKey(other) && !seen(sensor).isEmpty();
          Long found = scored ? SensorOffsets.latestOffset(seen(sensor), seen(other)) : null;
          counts.merge(
              !scored
                  ? "not scored"
                  : truth.equals(found)
                      ? "right"
                      : found == null ? "none" : found > truth ? "too late" : "too early",
              1,
              Integer::sum);
        });
    System.out.println("Mozilla's sensors: " + counts);
    assertThat(
            counts.get("right") / (double) (offsets.size() - counts.getOrDefault("not scored", 0)))
        .as(counts.toString())
        .isGreaterThan(0.9);
  }
}
