package dev.daybreak.sources.airflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A DAG's tasks as last read. This is stored as JSON, so do not rename its fields.
 *
 * @param anyAsset whether one of the assets that it is scheduled on is enough
 */
public record Dag(long readAt, int version, boolean anyAsset, Map<String, DagTask> steps) {
  /** One task. */
  public record DagTask(
      String owner,
      int retries,
      String rule,
      boolean sensor,
      boolean trigger,
      boolean dependsOnPast,
      List<String> downstream) {
    static DagTask of(JsonNode task) {
      return new DagTask(
          Json.first(task, "owner"),
          task.path("retries").asInt(),
          Json.first(task, "trigger_rule"),
          Json.first(task.path("class_ref"), "class_name").matches(".*Sensor(Async|Operator)?"),
          Json.first(task.path("class_ref"), "class_name").contains("Trigger"),
          task.path("depends_on_past").asBoolean(),
          Json.items(task.path("downstream_task_ids")).map(JsonNode::asText).sorted().toList());
    }
  }

  List<String> roots() {
    Set<String> fed =
        steps.values().stream()
            .flatMap(step -> step.downstream().stream())
            .collect(Collectors.toSet());
    return steps.keySet().stream().filter(task -> !fed.contains(task)).toList();
  }

  /** The tasks that a sensor's link stands for. */
  List<String> awaitedBy(CrossDagLink link) {
    if (link.tasks().isEmpty()) {
      return steps.keySet().stream()
          .filter(task -> requireNonNull(steps.get(task)).downstream().isEmpty())
          .toList();
    }
    return link.tasks().stream()
        .flatMap(
            wanted ->
                wanted.endsWith(".")
                    ? steps.keySet().stream().filter(task -> task.startsWith(wanted))
                    : Stream.of(wanted))
        .toList();
  }
}
