package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Timing;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A simulated warehouse whose tasks all run every hour, in layers that each take a few minutes. */
public final class HourlyWarehouse {
  public static final long FIRST_HOUR = LocalDate.of(2026, 1, 5).toEpochDay() * DAY;

  private static final int LAYERS = 8;

  private HourlyWarehouse() {}

  /**
   * The deadlines name the last tasks, and take turns at being {@code due}, {@code within} and
   * {@code fresh} deadlines.
   */
  public static History history(int tasks, int deadlines, int days, long seed) {
    Random random = new Random(seed);
    int width = tasks / LAYERS;
    String[] names =
        IntStream.range(0, tasks).mapToObj(task -> "task" + task).toArray(String[]::new);
    int[][] inputs = new int[tasks][];
    Graph.Builder graph = new Graph.Builder();
    for (int task = 0; task < tasks; task++) {
      int layerBefore = (task / width - 1) * width;
      inputs[task] =
          task < width
              ? new int[0]
              : random.ints(3, layerBefore, layerBefore + width).distinct().toArray();
      graph.mention(names[task]);
      for (int input : inputs[task]) {
        graph.add(Edge.of(names[input], names[task]));
      }
    }
    int[] usual = random.ints(tasks, 30, 180).toArray();
    List<Attempt> rows = new ArrayList<>(tasks * days * 24);
    long[] ends = new long[tasks];
    for (long hour = FIRST_HOUR; hour < FIRST_HOUR + days * DAY; hour += HOUR) {
      Cycle cycle = Cycle.at(hour);
      for (int task = 0; task < tasks; task++) {
        long start =
            Arrays.stream(inputs[task]).mapToLong(input -> ends[input]).reduce(hour, Math::max)
                + 1
                + random.nextInt(8);
        ends[task] = start + Math.round(usual[task] * Math.exp(0.1 * random.nextGaussian()));
        rows.add(
            new Attempt(
                names[task],
                cycle,
                1,
                "",
                AttemptState.SUCCESS,
                Trigger.SCHEDULED,
                NONE,
                start,
                ends[task],
                NONE));
      }
    }
    List<Timing> timings =
        List.of(
            Timing.Due.at(
                IntStream.range(0, 24)
                    .mapToObj(hour -> LocalTime.of(hour, 50))
                    .toArray(LocalTime[]::new)),
            new Timing.Within(45 * MINUTE),
            new Timing.Fresh(3 * HOUR));
    return new History(
        Settings.of(
            ZoneOffset.UTC,
            IntStream.range(0, deadlines)
                .mapToObj(
                    i ->
                        Deadline.of(
                            "report" + i, names[tasks - 1 - i], timings.get(i % 3), ZoneOffset.UTC))
                .toList()),
        graph.build(),
        rows);
  }
}
