package dev.daybreak.sources.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A task's link to another DAG. This is stored as JSON, so do not rename its fields.
 *
 * @param triggers whether it starts that DAG; otherwise it waits for it
 * @param tasks the tasks that it waits for, a group as its id and a dot; empty for the whole DAG
 */
public record CrossDagLink(boolean triggers, String dag, List<String> tasks) {
  static @Nullable CrossDagLink of(JsonNode instance) {
    JsonNode fields = instance.path("rendered_fields");
    if (!Json.first(fields, "trigger_dag_id").isEmpty()) {
      return new CrossDagLink(true, Json.first(fields, "trigger_dag_id"), List.of());
    }
    // Ignore an ExternalTaskMarker. It names a task that waits for it, not one that it waits for.
    if (Json.first(fields, "external_dag_id").isEmpty()
        || Json.first(instance, "operator").endsWith("Marker")) {
      return null;
    }
    String group = Json.first(fields, "external_task_group_id");
    Stream<String> tasks =
        Stream.concat(
            Json.items(fields.path("external_task_ids")).map(JsonNode::asText),
            Stream.of(Json.first(fields, "external_task_id"), group.isEmpty() ? "" : group + "."));
    return new CrossDagLink(
        false,
        Json.first(fields, "external_dag_id"),
        tasks.filter(task -> !task.isEmpty()).distinct().toList());
  }
}
