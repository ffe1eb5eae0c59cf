package dev.daybreak.sources.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the tasks of the group that a sensor waits for. Its rendered fields may lack its task
 * group, which its log then names. And a group need not give its name to its tasks, in which case
 * only the structure that Airflow's pages use has its members.
 */
record SensorGroups(AirflowApi api, Map<String, Dag> dags) {
  private static final Pattern POKED_GROUP =
      Pattern.compile("Poking for task_group \\\\?'([\\w.-]+)");

  CrossDagLink resolve(CrossDagLink link, TaskInstance sensor) {
    List<String> tasks = link.tasks();
    if (tasks.isEmpty()) {
      Matcher poke =
          POKED_GROUP.matcher(
              api.text(
                  sensor.path()
                      + "/logs/"
                      + Math.max(1, sensor.tries())
                      + "?map_index="
                      + sensor.mapIndex()));
      tasks = poke.find() ? List.of(poke.group(1) + ".") : tasks;
    }
    Dag other = dags.get(link.dag());
    String group = tasks.size() == 1 && tasks.get(0).endsWith(".") ? tasks.get(0) : "";
    if (!group.isEmpty()
        && other != null
        && !api.second()
        && other.steps().keySet().stream().noneMatch(task -> task.startsWith(group))) {
      List<String> members =
          api
              .find("/ui/structure/structure_data?dag_id=" + HttpTransport.encode(link.dag()))
              .findParents("id")
              .stream()
              .flatMap(SensorGroups::withDescendants)
              .filter(node -> group.equals(Json.first(node, "id") + "."))
              .flatMap(SensorGroups::withDescendants)
              .map(node -> Json.first(node, "id"))
              .filter(other.steps()::containsKey)
              .distinct()
              .toList();
      tasks = members.isEmpty() ? tasks : members;
    }
    return new CrossDagLink(false, link.dag(), tasks);
  }

  private static Stream<JsonNode> withDescendants(JsonNode node) {
    return Stream.concat(
        Stream.of(node), Json.items(node.path("children")).flatMap(SensorGroups::withDescendants));
  }
}
