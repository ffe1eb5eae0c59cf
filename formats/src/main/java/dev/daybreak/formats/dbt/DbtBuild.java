package dev.daybreak.formats.dbt;

import dev.daybreak.core.graph.Task;
import dev.daybreak.watch.port.source.SourceGraph;
import java.util.List;
import java.util.function.Predicate;

/**
 * One invocation of dbt, reduced to what Daybreak needs. This is the JSON that {@code daybreak dbt}
 * sends. Times are epoch seconds.
 *
 * @param nodes those that it ran or skipped
 * @param others the ids of the project's other nodes
 */
public record DbtBuild(
    String project,
    String invocation,
    String command,
    long start,
    long end,
    List<DbtNode> nodes,
    List<String> others) {
  public DbtBuild {
    Task.checkName(project);
    nodes = List.copyOf(nodes);
    others = List.copyOf(others);
  }

  /** How a node fared. It is skipped if a node that it needs has failed. */
  public enum NodeResult {
    SUCCEEDED,
    FAILED,
    SKIPPED
  }

  /**
   * A model, a test, a seed or a snapshot.
   *
   * @param upstream the nodes that it waits for
   * @param exposures the names of the exposures that need it
   * @param message its error, masked; empty unless it failed
   */
  public record DbtNode(
      String id,
      String owner,
      List<String> upstream,
      List<String> exposures,
      NodeResult result,
      long start,
      long end,
      String message) {
    public DbtNode {
      Task.checkName(id);
      upstream = List.copyOf(upstream);
      exposures = List.copyOf(exposures);
    }
  }

  /**
   * The name of the task that stands for the build itself, when no other task is said to run it.
   */
  public String defaultTask() {
    return "dbt." + project + "." + command;
  }

  public boolean failed() {
    return nodes.stream().anyMatch(node -> node.result() == NodeResult.FAILED);
  }

  /** The task that its nodes ran inside before. dbt retry does not say which command it repeats. */
  String earlierHost(SourceGraph graph) {
    return graph.tasks().stream()
        .filter(task -> !nodes.isEmpty() && task.name().equals(nodes.get(0).id()))
        .map(Task::inside)
        .findFirst()
        .orElse(defaultTask());
  }

  boolean repeats(Predicate<String> ranEarlier) {
    return nodes.stream().map(DbtNode::id).anyMatch(ranEarlier);
  }
}
