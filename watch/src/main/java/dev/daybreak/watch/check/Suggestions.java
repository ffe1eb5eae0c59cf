package dev.daybreak.watch.check;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.History;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.usual.Model;
import dev.daybreak.watch.Replay;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deadlines to start from: one for each task that nothing waits for, the largest pipelines first.
 *
 * @param leftOut which such tasks got none, and why
 */
public record Suggestions(List<Deadline> deadlines, List<String> leftOut) {
  private static final int MOST = 20;
  private static final int MOST_MEASURED = 1000;
  private static final int MOST_NAMED = 5;
  private static final long MARGIN = 30 * MINUTE;

  /** The {@code idle} tasks are those that will not run as things stand. */
  public static Suggestions of(History history, Set<String> idle) {
    Graph graph = history.graph();
    Model model = Replay.fitAll(history).model();
    Set<String> awaited =
        Layout.of(graph).edges().stream()
            .filter(edge -> !edge.upstream().equals(edge.downstream()))
            .map(Edge::upstream)
            .collect(Collectors.toSet());
    Map<String, List<String>> byObjection =
        graph.names().stream()
            .filter(name -> !awaited.contains(name))
            .collect(
                Collectors.groupingBy(
                    name -> idle.contains(name) ? "are paused" : objection(model, graph.id(name)),
                    TreeMap::new,
                    Collectors.toList()));
    List<String> fit = requireNonNullElse(byObjection.remove(""), List.of());
    Map<String, Integer> sizes =
        fit.stream()
            .limit(MOST_MEASURED)
            .collect(
                Collectors.toMap(
                    name -> name, name -> graph.ancestry(List.of(name)).cardinality()));
    List<String> ranked =
        fit.stream().sorted(Comparator.comparingInt(name -> -sizes.getOrDefault(name, 0))).toList();
    if (ranked.size() > MOST) {
      byObjection.put(
          "end smaller pipelines than those " + MOST, ranked.subList(MOST, ranked.size()));
    }
    List<String> leftOut = new ArrayList<>();
    byObjection.forEach(
        (why, names) ->
            leftOut.add(
                "No deadline for final tasks that "
                    + why
                    + ": "
                    + names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (names.size() > MOST_NAMED
                        ? " and " + (names.size() - MOST_NAMED) + " more."
                        : ".")));
    return new Suggestions(
        ranked.stream()
            .limit(MOST)
            .map(
                name ->
                    Deadline.of(
                        name, name, timing(model, graph.id(name)), history.settings().zone()))
            .toList(),
        leftOut);
  }

  private static String objection(Model model, int task) {
    return landings(model, task).isEmpty()
            || model.profileAt(task, model.fittedAt()).mostlySkipped()
        ? "have seldom or never succeeded on schedule"
        : "";
  }

  private static List<Attempt> landings(Model model, int task) {
    TaskRuns runs = model.schedules().runs(task);
    return IntStream.range(0, runs.size())
        .filter(i -> !runs.caughtUp(i))
        .mapToObj(i -> runs.get(i).success())
        .filter(
            success ->
                success != null && success.trigger() == Trigger.SCHEDULED && success.end() != NONE)
        .toList();
  }

  /**
   * A promise that leaves nine runs in ten a margin: a clock time for a daily task, else within.
   */
  private static Timing timing(Model model, int task) {
    TaskSchedule schedule = model.schedules().of(task);
    double usual =
        Quantiles.of(
            landings(model, task).stream()
                .mapToDouble(
                    success ->
                        (double)
                            (success.end() - schedule.firingOf(success.cycle().second()).actual()))
                .toArray(),
            0.9);
    long lastFiring = schedule.latest(model.fittedAt());
    if (schedule.frequent() || schedule.irregular() || lastFiring == NONE) {
      return new Timing.Within(
          roundedUp(
              usual + Math.min(MARGIN, Math.max(usual, schedule.step() / 2.0) / 2), 5 * MINUTE));
    }
    long fired = model.settings().clock().wall(lastFiring);
    return Timing.Due.at(
        LocalTime.ofSecondOfDay(
            Math.floorMod(roundedUp(fired + usual + MARGIN, 15 * MINUTE), DAY)));
  }

  private static long roundedUp(double seconds, long unit) {
    return (long) Math.ceil(seconds / unit) * unit;
  }
}
