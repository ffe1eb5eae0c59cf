package dev.daybreak.sources.dolphinscheduler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's definition.
 *
 * @param nodes its tasks' definitions by code
 * @param before for each task's code, those that it follows
 * @param cron null if it has no schedule
 * @param obstacle why its schedule will not fire, or empty
 */
record Workflow(
    long project,
    long code,
    String name,
    Map<Long, JsonNode> nodes,
    Map<Long, List<Long>> before,
    Schedule.@Nullable Cron cron,
    @Nullable ZoneId zone,
    Text obstacle) {
  static Workflow of(
      long project, String name, JsonNode graph, JsonNode schedule, ScheduleParser schedules) {
    Map<Long, JsonNode> nodes = new TreeMap<>();
    graph.path("taskDefinitionList").forEach(node -> nodes.put(node.path("code").asLong(), node));
    Map<Long, List<Long>> before = new HashMap<>();
    for (JsonNode relation : DolphinApi.field(graph, "processTaskRelationList")) {
      if (nodes.containsKey(relation.path("preTaskCode").asLong())) {
        before
            .computeIfAbsent(relation.path("postTaskCode").asLong(), code -> new ArrayList<>())
            .add(relation.path("preTaskCode").asLong());
      }
    }
    JsonNode definition = DolphinApi.field(graph, "processDefinition");
    String zone = Json.first(schedule, "timezoneId");
    boolean offline =
        !schedule.isMissingNode()
            && (schedule.path("releaseState").asText().equals("OFFLINE")
                || definition.path("releaseState").asText().equals("OFFLINE"));
    return new Workflow(
        project,
        definition.path("code").asLong(),
        name,
        nodes,
        before,
        cron(schedule, schedules),
        zone.isEmpty() ? null : TimeParser.zoneNamed(zone),
        offline ? SourcePhrase.OFFLINE_WORKFLOW.text(name) : Text.EMPTY);
  }

  private static Schedule.@Nullable Cron cron(JsonNode schedule, ScheduleParser schedules) {
    try {
      return schedules.parse(Json.first(schedule, "crontab")) instanceof Schedule.Cron cron
          ? cron
          : null;
    } catch (BadInputException e) {
      return null;
    }
  }

  /**
   * Whether its cycles are dates. That is so if it runs at most once a day, because dependent nodes
   * refer to runs by day.
   */
  boolean dated(long today) {
    Schedule.Cron times = cron;
    return times == null
        || LongStream.range(today, today + 31).noneMatch(day -> times.clocksOn(day).length > 1);
  }

  List<Long> before(long node) {
    return before.getOrDefault(node, List.of());
  }

  List<Long> leaves() {
    Set<Long> followed = before.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    return nodes.keySet().stream().filter(node -> !followed.contains(node)).toList();
  }

  String nameOf(long node) {
    return requireNonNull(nodes.get(node)).path("name").asText();
  }

  String typeOf(long node) {
    return requireNonNull(nodes.get(node)).path("taskType").asText();
  }

  /** The code of the workflow that a node runs, or 0. */
  long childOf(long node) {
    return typeOf(node).startsWith("SUB_")
        ? DolphinApi.field(
                requireNonNull(nodes.get(node)).path("taskParams"), "processDefinitionCode")
            .asLong()
        : 0;
  }
}
