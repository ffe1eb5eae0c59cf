package dev.daybreak.sources.airflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.watch.port.source.SourceGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds one graph from all DAGs: their own edges, and those of sensors, triggers and assets. */
final class AirflowGraph {
  private static final TimeOffset JUST_BEFORE = new TimeOffset(0, -1);

  private final AirflowApi api;
  private final SchedulerAccess access;
  private final AirflowCatalog catalogue;
  private final Set<Edge> edges = new LinkedHashSet<>();
  private final List<Text> notes = new ArrayList<>();

  /** For each DAG that others start, the tasks that do. */
  private final Map<String, Set<String>> starters = new HashMap<>();

  private final Map<String, String> dagOf = new HashMap<>();

  AirflowGraph(AirflowApi api, SchedulerAccess access, AirflowCatalog catalogue) {
    this.api = api;
    this.access = access;
    this.catalogue = catalogue;
  }

  SourceGraph sourceGraph(
      Timetables timetables, Function<String, SensorOffsets.@Nullable Found> offsets) {
    catalogue.dags.forEach(
        (id, dag) -> dag.steps().keySet().forEach(task -> dagOf.put(id + "." + task, id)));
    catalogue.producers.forEach(
        (dag, assets) ->
            assets.forEach(
                tasks -> starters.computeIfAbsent(dag, same -> new TreeSet<>()).addAll(tasks)));
    catalogue.links.forEach(
        (task, link) -> {
          if (dagOf.containsKey(task) && link.triggers()) {
            starters.computeIfAbsent(link.dag(), same -> new TreeSet<>()).add(task);
          } else if (dagOf.containsKey(task)) {
            addSensor(task, link, offsets.apply(task));
          }
        });
    Map<String, Timetables.Timetable> own = new HashMap<>();
    catalogue.listed.forEach((id, dag) -> own.put(id, timetables.of(dag)));
    List<Task> tasks = new ArrayList<>();
    Map<String, Text> obstacles = new HashMap<>();
    catalogue.dags.forEach(
        (id, dag) -> {
          addDag(id, dag, own, tasks);
          Text obstacle = obstacle(requireNonNull(catalogue.listed.get(id)));
          if (obstacle != null) {
            dag.steps()
                .keySet()
                .forEach(task -> obstacles.put(access.prefix() + id + "." + task, obstacle));
          }
        });
    access.offsets().keySet().stream()
        .filter(
            name ->
                !dagOf.containsKey(
                    name.substring(
                        name.startsWith(access.prefix()) ? access.prefix().length() : 0)))
        .sorted()
        .forEach(name -> notes.add(SourcePhrase.OFFSET_FOR_UNKNOWN_TASK.text(name)));
    return new SourceGraph(tasks, List.copyOf(edges), obstacles, notes);
  }

  private static @Nullable Text obstacle(JsonNode dag) {
    if (dag.path("is_stale").asBoolean() || !dag.path("is_active").asBoolean(true)) {
      return SourcePhrase.BROKEN_DAG.text(dag.path("dag_id").asText());
    }
    return dag.path("is_paused").asBoolean()
        ? SourcePhrase.PAUSED_DAG.text(dag.path("dag_id").asText())
        : null;
  }

  private void addDag(String id, Dag dag, Map<String, Timetables.Timetable> own, List<Task> tasks) {
    // A DAG with its own cron schedule does not wait for the DAGs that may also trigger it.
    Set<String> startedBy =
        requireNonNull(own.get(id)).schedule() instanceof Schedule.Cron
            ? Set.of()
            : starters.getOrDefault(id, Set.of());
    Timetables.Timetable timetable = inherited(id, own, new HashSet<>());
    Set<String> roots = Set.copyOf(dag.roots());
    boolean anyStarter =
        startedBy.size() > 1 && (dag.anyAsset() || !catalogue.producers.containsKey(id));
    dag.steps()
        .forEach(
            (task, step) -> {
              String name = id + "." + task;
              CrossDagLink link = catalogue.links.get(name);
              boolean sensor = step.sensor() || (link != null && !link.triggers());
              TriggerRule rule =
                  !roots.contains(task)
                      ? rule(step.rule())
                      : anyStarter && !sensor ? TriggerRule.ONE_SUCCESS : TriggerRule.ALL_SUCCESS;
              tasks.add(
                  new Task(
                      access.prefix() + name,
                      step.owner().equals("airflow") ? "" : step.owner(),
                      timetable.schedule(),
                      timetable.zone(),
                      step.retries(),
                      api.link(id, task),
                      sensor,
                      rule));
              step.downstream()
                  .forEach(
                      next -> addEdge(name, id + "." + next, TimeOffset.ZERO, TimeOffset.ZERO));
              if (step.dependsOnPast() && rule == TriggerRule.ALL_SUCCESS) {
                addEdge(name, name, JUST_BEFORE, TimeOffset.ZERO);
              }
              if (roots.contains(task)) {
                startedBy.stream()
                    .filter(starter -> !id.equals(dagOf.get(starter)))
                    .forEach(starter -> addEdge(starter, name, TimeOffset.ZERO, TimeOffset.ZERO));
              }
            });
  }

  private static TriggerRule rule(String name) {
    return Vocabulary.RULES.orElse(name, TriggerRule.ALL_SUCCESS);
  }

  /**
   * A DAG that is started only by DAGs with one timetable inherits that timetable, so its runs are
   * expected even before it has any history.
   */
  private Timetables.Timetable inherited(
      String id, Map<String, Timetables.Timetable> own, Set<String> seen) {
    Timetables.Timetable timetable = own.getOrDefault(id, Timetables.Timetable.UNKNOWN);
    if (timetable.schedule() != null || !seen.add(id)) {
      return timetable;
    }
    Set<Timetables.Timetable> theirs =
        starters.getOrDefault(id, Set.of()).stream()
            .map(task -> dagOf.getOrDefault(task, ""))
            .distinct()
            .map(dag -> inherited(dag, own, seen))
            .collect(Collectors.toSet());
    return theirs.size() == 1 ? theirs.iterator().next() : timetable;
  }

  private void addSensor(String task, CrossDagLink link, SensorOffsets.@Nullable Found found) {
    Dag other = catalogue.dags.get(link.dag());
    if (other == null) {
      notes.add(SourcePhrase.WAITS_FOR_UNSEEN_DAG.text(access.prefix(), task, link.dag()));
      return;
    }
    TimeOffset stated = access.offsets().get(access.prefix() + task);
    TimeOffset offset =
        stated != null ? stated : new TimeOffset(0, found == null ? 0 : found.offset());
    other
        .awaitedBy(link)
        .forEach(
            upstream ->
                addEdge(
                    link.dag() + "." + upstream,
                    task,
                    offset,
                    new TimeOffset(0, stated != null || found == null ? 0 : found.span())));
    Text how =
        stated != null
            ? SourcePhrase.CONFIGURED.text()
            : found == null || found.from().isEmpty()
                ? SourcePhrase.ASSUMED_UNTIL_RUN.text()
                : found.fromLog()
                    ? SourcePhrase.FROM_ITS_LOG.text()
                    : SourcePhrase.FROM_END_TIMES.text();
    notes.add(
        SourcePhrase.WAITS.text(
            access.prefix(),
            task,
            link.dag(),
            offset.nominal() == 0
                ? SourcePhrase.NO_OFFSET.text()
                : SourcePhrase.AT_OFFSET.text(offset.text()),
            how));
  }

  private void addEdge(String upstream, String downstream, TimeOffset offset, TimeOffset span) {
    edges.add(new Edge(access.prefix() + upstream, access.prefix() + downstream, offset, span));
  }
}
