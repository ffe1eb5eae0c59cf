package dev.daybreak.watch.port.source;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One source's part of the graph.
 *
 * @param obstacles for each task that will not start until a person acts, why: "is in a paused DAG"
 * @param notes what was inferred or left out, for people to check
 */
public record SourceGraph(
    List<Task> tasks, List<Edge> edges, Map<String, Text> obstacles, List<Text> notes) {
  public static final SourceGraph EMPTY = of(List.of(), List.of());

  public static SourceGraph of(List<Task> tasks, List<Edge> edges) {
    return new SourceGraph(tasks, edges, Map.of(), List.of());
  }

  public static SourceGraph of(Graph graph) {
    return of(
        IntStream.range(0, graph.size()).mapToObj(graph::task).toList(),
        IntStream.range(0, graph.edgeCount()).mapToObj(graph::edge).toList());
  }

  public void addTo(Graph.Builder graph) {
    tasks.forEach(graph::add);
    edges.forEach(graph::add);
  }
}
