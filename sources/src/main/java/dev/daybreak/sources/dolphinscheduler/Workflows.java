package dev.daybreak.sources.dolphinscheduler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.watch.port.source.SourceGraph;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All workflows, and the one graph that they make. */
final class Workflows {
  private static final int DEEPEST_NESTING = 10;

  private final DolphinApi api;
  private final SchedulerAccess access;
  private final long now;
  private final Map<Long, Workflow> byCode = new TreeMap<>();
  private final Map<Long, Integer> callers = new HashMap<>();
  private final Map<String, Task> tasks = new LinkedHashMap<>();
  private final Set<Edge> edges = new LinkedHashSet<>();
  private final Map<String, Text> obstacles = new HashMap<>();
  private final List<Text> notes = new ArrayList<>();
  final List<Long> projects = new ArrayList<>();

  Workflows(DolphinApi api, SchedulerAccess access, ScheduleParser schedules, long now) {
    this.api = api;
    this.access = access;
    this.now = now;
    read(schedules);
    byCode
        .values()
        .forEach(
            workflow ->
                workflow
                    .nodes()
                    .keySet()
                    .forEach(node -> callers.merge(workflow.childOf(node), 1, Integer::sum)));
    byCode.values().stream()
        .filter(workflow -> !keepsItsName(workflow))
        .forEach(workflow -> add(workflow, prefix(workflow), workflow, List.of(), 0));
  }

  private void read(ScheduleParser schedules) {
    Map<Long, String> names = new TreeMap<>();
    api.forEach(
        "/projects?searchVal=",
        project -> names.put(project.path("code").asLong(), project.path("name").asText()));
    projects.addAll(names.keySet());
    Map<Long, JsonNode> graphs = new TreeMap<>();
    projects.forEach(
        project ->
            graphs.put(project, api.get("/projects/" + project + "/process-definition/list")));
    Function<JsonNode, String> name =
        graph -> DolphinApi.field(graph, "processDefinition").path("name").asText();
    Map<String, Long> uses =
        graphs.values().stream()
            .flatMap(Json::items)
            .collect(Collectors.groupingBy(name, Collectors.counting()));
    graphs.forEach(
        (project, all) -> {
          Map<Long, JsonNode> timed = new HashMap<>();
          api.post("/projects/" + project + "/schedules/list")
              .forEach(
                  schedule ->
                      timed.put(
                          DolphinApi.field(schedule, "processDefinitionCode").asLong(), schedule));
          for (JsonNode graph : all) {
            long code = DolphinApi.field(graph, "processDefinition").path("code").asLong();
            String unique =
                (uses.getOrDefault(name.apply(graph), 0L) > 1 ? names.get(project) + "." : "")
                    + name.apply(graph);
            byCode.put(
                code,
                Workflow.of(
                    project,
                    unique,
                    graph,
                    timed.getOrDefault(code, Json.MAPPER.missingNode()),
                    schedules));
          }
        });
  }

  @Nullable Workflow of(long code) {
    return byCode.get(code);
  }

  String prefix(Workflow workflow) {
    return access.prefix() + workflow.name() + ".";
  }

  /** A sub-workflow that is run from several places has tasks of its own under each. */
  String prefix(Workflow child, String caller) {
    return keepsItsName(child) ? prefix(child) : caller + ".";
  }

  private boolean keepsItsName(Workflow child) {
    return child.cron() == null && callers.getOrDefault(child.code(), 0) == 1;
  }

  /**
   * The {@code top} is the workflow whose schedule starts it, and {@code after} the tasks that its
   * roots follow.
   */
  private void add(Workflow workflow, String prefix, Workflow top, List<String> after, int depth) {
    workflow
        .nodes()
        .forEach(
            (code, node) -> {
              String name = prefix + workflow.nameOf(code);
              List<String> before =
                  workflow.before(code).isEmpty()
                      ? after
                      : workflow.before(code).stream()
                          .map(other -> prefix + workflow.nameOf(other))
                          .toList();
              before.forEach(upstream -> edges.add(Edge.of(upstream, name)));
              TriggerRule rule =
                  workflow.typeOf(code).equals("CONDITIONS")
                      ? TriggerRule.ALL_DONE
                      : TriggerRule.ALL_SUCCESS;
              boolean dependent = workflow.typeOf(code).equals("DEPENDENT");
              if (dependent
                  && addDependence(name, node.path("taskParams").path("dependence"), top)
                  && before.isEmpty()) {
                rule = TriggerRule.ONE_SUCCESS;
              }
              Workflow child = depth < DEEPEST_NESTING ? byCode.get(workflow.childOf(code)) : null;
              if (child != null) {
                add(child, prefix(child, name), top, before, depth + 1);
                child
                    .leaves()
                    .forEach(
                        leaf -> edges.add(Edge.of(prefix(child, name) + child.nameOf(leaf), name)));
              }
              tasks.put(
                  name,
                  new Task(
                          name,
                          Json.first(node, "userName"),
                          top.cron(),
                          top.zone(),
                          node.path("failRetryTimes").asInt(),
                          api.link(workflow.project(), workflow.code()),
                          dependent || child != null,
                          rule)
                      .withGroups(List.of("workflow:" + prefix.substring(0, prefix.length() - 1))));
              if (!top.obstacle().isEmpty()) {
                obstacles.put(name, top.obstacle());
              }
            });
  }

  /** Returns whether any one of its upstream runs is enough. */
  private boolean addDependence(String name, JsonNode dependence, Workflow top) {
    LocalDate today =
        LocalDate.ofInstant(
            Instant.ofEpochSecond(now), requireNonNullElse(top.zone(), access.zones().get(0)));
    boolean any =
        dependence.path("relation").asText().equals("OR")
            || dependence.path("dependTaskList").size() == 1;
    int count = 0;
    for (JsonNode group : dependence.path("dependTaskList")) {
      any &=
          group.path("relation").asText().equals("OR") || group.path("dependItemList").size() == 1;
      for (JsonNode item : group.path("dependItemList")) {
        Workflow other = byCode.get(item.path("definitionCode").asLong());
        TimeOffset stated = access.offsets().get(name);
        DateValue dates =
            stated != null
                ? new DateValue(stated, TimeOffset.ZERO)
                : DateValue.of(item.path("dateValue").asText(), today);
        long task = item.path("depTaskCode").asLong();
        if (other == null || dates == null || (task > 0 && !other.nodes().containsKey(task))) {
          notes.add(
              SourcePhrase.EDGE_LEFT_OUT.text(
                  name,
                  dates == null
                      ? SourcePhrase.UNKNOWN_DATE.text(Text.quote(item.path("dateValue").asText()))
                      : SourcePhrase.UNSEEN_TASK.text()));
          continue;
        }
        List<Long> awaited = task > 0 ? List.of(task) : other.leaves();
        awaited.forEach(
            code ->
                edges.add(
                    new Edge(
                        prefix(other) + other.nameOf(code), name, dates.offset(), dates.span())));
        any &=
            awaited.size() == 1 && dates.span().nominal() == 0 && other.dated(today.toEpochDay());
        count++;
      }
    }
    return any && count > 1;
  }

  SourceGraph sourceGraph() {
    return new SourceGraph(List.copyOf(tasks.values()), List.copyOf(edges), obstacles, notes);
  }
}
