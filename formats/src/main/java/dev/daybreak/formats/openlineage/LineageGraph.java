package dev.daybreak.formats.openlineage;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TopologicalOrder;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.watch.port.source.SourceGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The graph as each job's latest runs show it, so that an input which a job has dropped is dropped
 * here too.
 */
final class LineageGraph {
  private static final int MOST_ROUNDS = 20;

  /**
   * What a job's latest runs say about its inputs, outputs and dependencies. Only a DAG has {@code
   * steps}.
   */
  record JobDatasets(
      @Nullable Task task,
      Set<String> reads,
      Set<String> writes,
      Set<String> follows,
      Map<String, Set<String>> steps) {}

  private final LineageRuns traces;

  LineageGraph(LineageRuns traces) {
    this.traces = traces;
  }

  JobDatasets shape(LineageJob job) {
    List<LineageRun> all = traces.of(job).sorted(LineageRuns.OLDEST_FIRST.reversed()).toList();
    Map<String, Set<String>> steps =
        all.stream()
            .map(LineageRun::steps)
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElse(Map.of());
    // An unfinished run may not have named all its datasets yet, so combine the last success with
    // every run since.
    List<LineageRun> recent = new ArrayList<>();
    for (LineageRun trace : all) {
      recent.addAll(traces.isTask(trace) ? traces.withFolded(trace) : List.of());
      if (trace.state() == AttemptState.SUCCESS) {
        break;
      }
    }
    Function<String, Set<String>> marked =
        kind -> recent.stream().flatMap(trace -> trace.marked(kind)).collect(Collectors.toSet());
    return new JobDatasets(
        traces.isTask(job)
            ? task(job, all)
                .withInside(
                    all.stream()
                        .flatMap(trace -> traces.host(trace).stream())
                        .findFirst()
                        .map(host -> traces.name(host.job()))
                        .orElse(""))
                .withGroups(
                    Stream.concat(
                            traces.dagName(job).map(dag -> "dag:" + dag).stream(),
                            ownOutputs(recent))
                        .toList())
            : null,
        marked.apply("in"),
        marked.apply("out"),
        marked.apply("after"),
        steps);
  }

  private Task task(LineageJob job, List<LineageRun> newestFirst) {
    UnaryOperator<String> detail =
        name ->
            newestFirst.stream()
                .map(trace -> trace.detail(name))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    TriggerRule rule = Vocabulary.RULES.orElse(detail.apply("rule"), TriggerRule.ALL_SUCCESS);
    return new Task(
        traces.name(job),
        detail.apply("owner"),
        null,
        null,
        detail.apply("retries").matches("\\d{1,6}")
            ? Integer.valueOf(detail.apply("retries"))
            : null,
        "",
        !detail.apply("sensor").isEmpty(),
        rule);
  }

  SourceGraph sourceGraph(Map<LineageJob, JobDatasets> shapes) {
    Map<String, List<LineageJob>> writers = new HashMap<>();
    shapes.forEach(
        (job, shape) ->
            shape
                .writes()
                .forEach(
                    dataset ->
                        writers.computeIfAbsent(dataset, same -> new ArrayList<>()).add(job)));
    Set<Edge> stated = new LinkedHashSet<>();
    Map<Edge, LineageJob> byDataset = new LinkedHashMap<>();
    shapes.forEach(
        (job, shape) -> {
          shape
              .steps()
              .forEach(
                  (id, next) ->
                      next.forEach(
                          other ->
                              stated.add(
                                  edge(LineageRuns.task(job, id), LineageRuns.task(job, other)))));
          shape.follows().stream()
              .map(named -> named.split("\n", 2))
              .map(named -> new LineageJob(named[0], named[1]))
              .filter(traces::isTask)
              .forEach(other -> stated.add(edge(other, job)));
          // Jobs that all read and write one table, such as a log, do not wait for each other.
          shape.reads().stream()
              .flatMap(
                  dataset ->
                      writers.getOrDefault(dataset, List.of()).stream()
                          .filter(
                              writer ->
                                  !(shape.writes().contains(dataset)
                                      && requireNonNull(shapes.get(writer))
                                          .reads()
                                          .contains(dataset))))
              .forEach(writer -> byDataset.put(edge(writer, job), writer));
        });
    Map<String, String> hosts =
        shapes.values().stream()
            .map(JobDatasets::task)
            .filter(task -> task != null && !task.inside().isEmpty())
            .collect(Collectors.toMap(Task::name, Task::inside, (one, other) -> one));
    // A host also reads and writes all that the tasks inside it do.
    byDataset
        .keySet()
        .removeIf(
            edge ->
                edge.upstream().equals(hosts.get(edge.downstream()))
                    || edge.downstream().equals(hosts.get(edge.upstream())));
    Set<String> fedInside =
        byDataset.keySet().stream()
            .filter(
                edge ->
                    hosts.containsKey(edge.upstream())
                        && hosts.get(edge.upstream()).equals(hosts.get(edge.downstream())))
            .map(Edge::downstream)
            .collect(Collectors.toSet());
    new TreeMap<>(hosts)
        .forEach(
            (task, host) -> {
              if (!fedInside.contains(task)) {
                stated.add(Edge.of(host, task));
              }
            });
    byDataset.keySet().removeAll(stated);
    List<Task> tasks =
        shapes.values().stream().map(JobDatasets::task).filter(Objects::nonNull).toList();
    Set<Edge> edges =
        Stream.concat(stated.stream(), byDataset.keySet().stream())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    breakLoops(edges, byDataset);
    return SourceGraph.of(tasks, List.copyOf(edges));
  }

  private Edge edge(LineageJob upstream, LineageJob downstream) {
    return Edge.of(traces.name(upstream), traces.name(downstream));
  }

  /**
   * Breaks loops of dataset edges by pointing one edge at the previous run. The job that runs last
   * writes what the first job reads on its next run.
   */
  private void breakLoops(Set<Edge> edges, Map<Edge, LineageJob> byDataset) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Graph.Builder graph = new Graph.Builder();
      edges.forEach(graph::add);
      boolean broken = false;
      for (List<String> loop : new TopologicalOrder(graph.build()).loops()) {
        Edge last =
            IntStream.range(1, loop.size())
                .mapToObj(i -> Edge.of(loop.get(i - 1), loop.get(i)))
                .filter(byDataset::containsKey)
                .max(
                    Comparator.<Edge>comparingLong(
                            edge -> lateness(requireNonNull(byDataset.get(edge))))
                        .thenComparing(Edge::upstream))
                .orElse(null);
        if (last != null && edges.remove(last)) {
          broken |=
              edges.add(
                  new Edge(
                      last.upstream(), last.downstream(), new TimeOffset(0, -1), TimeOffset.ZERO));
        }
      }
      if (!broken) {
        return;
      }
    }
  }

  /** How long after its cycle a job's latest run began. */
  private long lateness(LineageJob job) {
    return traces
        .of(job)
        .max(LineageRuns.OLDEST_FIRST)
        .map(trace -> trace.first() - traces.cycle(trace).second())
        .orElse(0L);
  }

  /**
   * The datasets that some runs wrote, as groups. What a dbt node wrote is its own, and not its
   * host's.
   */
  private static Stream<String> ownOutputs(List<LineageRun> runs) {
    return runs.stream()
        .filter(trace -> !trace.dbtNode() || runs.get(0).dbtNode())
        .flatMap(trace -> trace.marked("out"))
        .map(dataset -> "dataset:" + dataset.substring(dataset.indexOf('\n') + 1));
  }
}
