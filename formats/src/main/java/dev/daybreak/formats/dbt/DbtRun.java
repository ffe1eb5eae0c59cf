package dev.daybreak.formats.dbt;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.ErrorExcerpt;
import dev.daybreak.watch.port.source.RunError;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A build, placed in the task and the cycle that ran it.
 *
 * @param ownHost whether nothing else reports the host, so that the build's end is all that is
 *     known of it
 */
public record DbtRun(DbtBuild build, RunKey host, Trigger trigger, boolean ownHost) {
  /**
   * The rows of the build, and the graph of all dbt projects with this build's part replaced.
   *
   * @param ranEarlier whether a node that is not in this build has already run in its cycle
   */
  public SourceUpdate update(SourceGraph before, Predicate<String> ranEarlier) {
    List<Attempt> rows = new ArrayList<>();
    List<RunError> errors = new ArrayList<>();
    for (DbtBuild.DbtNode node : build.nodes()) {
      boolean failed = node.result() == DbtBuild.NodeResult.FAILED;
      if (node.result() != DbtBuild.NodeResult.SKIPPED) {
        rows.add(row(node.id(), failed, node.start(), node.end()));
      }
      if (failed && !node.message().isEmpty()) {
        errors.add(
            new RunError(
                new RunKey(node.id(), host.cycle()),
                node.end(),
                ErrorExcerpt.beginning(node.message())));
      }
    }
    if (ownHost) {
      rows.add(row(host.task(), build.failed(), NONE, build.end()));
    }
    // A person who runs a few models by hand does not change what the scheduled build is made of.
    return new SourceUpdate(
        rows,
        List.of(),
        trigger == Trigger.SCHEDULED ? graph(before, ranEarlier) : before,
        Map.of(),
        errors);
  }

  /** A row that starts after the one before has ended counts as the next attempt. */
  private Attempt row(String task, boolean failed, long start, long end) {
    return new Attempt(
        task,
        host.cycle(),
        1,
        "",
        failed ? AttemptState.FAILED : AttemptState.SUCCESS,
        trigger,
        NONE,
        start,
        end,
        NONE);
  }

  private SourceGraph graph(SourceGraph before, Predicate<String> ranEarlier) {
    String project = "dbt:" + build.project();
    Set<String> others = Set.copyOf(build.others());
    Set<String> built =
        build.nodes().stream().map(DbtBuild.DbtNode::id).collect(Collectors.toSet());
    Map<String, Task> tasks = new LinkedHashMap<>();
    before.tasks().stream()
        .filter(task -> !task.groups().contains(project) || others.contains(task.name()))
        .forEach(task -> tasks.put(task.name(), task));
    if (ownHost) {
      tasks.put(
          host.task(),
          new Task(host.task(), "", null, null, 0, "", false, TriggerRule.ALL_SUCCESS));
    }
    for (DbtBuild.DbtNode node : build.nodes()) {
      tasks.put(
          node.id(),
          new Task(node.id(), node.owner(), null, null, 0, "", false, TriggerRule.ALL_SUCCESS)
              .withInside(host.task())
              .withGroups(
                  Stream.concat(
                          Stream.of(project),
                          node.exposures().stream().map(name -> "exposure:" + name))
                      .toList()));
    }
    Set<Edge> edges = new LinkedHashSet<>();
    for (Edge edge : before.edges()) {
      Task downstream = tasks.get(edge.downstream());
      if (downstream != null && !built.contains(edge.downstream())) {
        edges.add(
            tasks.containsKey(edge.upstream())
                ? edge
                : Edge.of(downstream.inside(), edge.downstream()));
      }
    }
    Map<String, Boolean> awaited = new HashMap<>();
    for (DbtBuild.DbtNode node : build.nodes()) {
      // A node that another job builds, perhaps once a month, is not waited for.
      List<String> upstream =
          node.upstream().stream()
              .filter(
                  id ->
                      built.contains(id)
                          || awaited.computeIfAbsent(
                              id,
                              same ->
                                  tasks.containsKey(id)
                                      && tasks.get(id).inside().equals(host.task())
                                      && ranEarlier.test(id)))
              .toList();
      (upstream.isEmpty() ? List.of(host.task()) : upstream)
          .forEach(id -> edges.add(Edge.of(id, node.id())));
    }
    return SourceGraph.of(List.copyOf(tasks.values()), List.copyOf(edges));
  }

  /**
   * Some past builds as one update. Each command has a task of its own, and its cycles are dates
   * unless it runs more often than daily.
   */
  public static SourceUpdate history(List<DbtBuild> oldestFirst, WallClock clock) {
    List<Attempt> rows = new ArrayList<>();
    SourceGraph graph = SourceGraph.EMPTY;
    Map<String, Set<Long>> days = new HashMap<>();
    List<DbtBuild> whole =
        oldestFirst.stream().filter(build -> !isRepair(build, oldestFirst)).toList();
    whole.forEach(
        build ->
            days.computeIfAbsent(build.defaultTask(), same -> new HashSet<>())
                .add(clock.day(build.start())));
    Map<String, RunKey> latest = new HashMap<>();
    for (DbtBuild build : oldestFirst) {
      boolean repair = isRepair(build, oldestFirst);
      String task = build.defaultTask();
      boolean frequent =
          whole.stream().filter(other -> other.defaultTask().equals(task)).count()
              >= 2L * days.getOrDefault(task, Set.of()).size();
      RunKey own =
          new RunKey(
              task,
              frequent
                  ? Cycle.at(build.start() - build.start() % Times.MINUTE)
                  : Cycle.of(LocalDate.ofEpochDay(clock.day(build.start()))));
      RunKey host = repair ? latest.getOrDefault(build.nodes().get(0).id(), own) : own;
      SourceUpdate update =
          new DbtRun(build, host, repair ? Trigger.MANUAL : Trigger.SCHEDULED, true)
              .update(graph, node -> false);
      rows.addAll(update.attempts());
      graph = Objects.requireNonNull(update.sourceGraph());
      build.nodes().forEach(node -> latest.put(node.id(), host));
    }
    return new SourceUpdate(rows, List.of(), graph, Map.of());
  }

  /** Whether a build ran a part of the nodes of the one before it, which had failed. */
  private static boolean isRepair(DbtBuild build, List<DbtBuild> all) {
    DbtBuild before =
        all.stream()
            .filter(
                other -> other.start() < build.start() && other.project().equals(build.project()))
            .reduce((first, later) -> later)
            .orElse(null);
    return before != null
        && before.failed()
        && build.start() - before.end() < Times.DAY / 2
        && build.nodes().size() < before.nodes().size()
        && before.nodes().stream()
            .map(DbtBuild.DbtNode::id)
            .collect(Collectors.toSet())
            .containsAll(build.nodes().stream().map(DbtBuild.DbtNode::id).toList());
  }
}
