package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.sources.common.UpdateBuilder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What Airflow says about its DAGs, its assets and the links between them. Each part is refreshed
 * at its own interval.
 */
final class AirflowCatalog {
  private static final long LIST_EVERY = 30;
  private static final long LINKS_EVERY = 12 * HOUR;
  private static final long TASKS_EVERY = 15 * MINUTE;
  private static final int MOST_REREAD_AT_ONCE = 10;

  final Map<String, JsonNode> listed = new TreeMap<>();
  final Map<String, Dag> dags = new TreeMap<>();

  /** The links to other DAGs, by the name of the sensor or trigger task. */
  final Map<String, CrossDagLink> links = new TreeMap<>();

  /** For each DAG that assets start, the tasks that produce each of those assets. */
  final Map<String, List<List<String>>> producers = new TreeMap<>();

  private final AirflowApi api;
  private final Map<String, Long> linkReadAt = new HashMap<>();
  private long listedAt = NONE;

  AirflowCatalog(AirflowApi api) {
    this.api = api;
  }

  /** The instances, oldest first, show which DAGs are new, changed or no longer paused. */
  void refresh(List<TaskInstance> instances, UpdateBuilder draft) {
    long now = draft.now();
    if (listedAt == NONE
        || Math.abs(now - listedAt) >= LIST_EVERY
        || instances.stream()
            .map(one -> listed.get(one.dag()))
            .anyMatch(dag -> dag == null || dag.path("is_paused").asBoolean())) {
      readLists(draft);
      listedAt = now;
    }
    Map<String, Integer> changed = new HashMap<>();
    for (TaskInstance one : instances) {
      Dag dag = dags.get(one.dag());
      if (dag == null
          || one.version() > dag.version()
          || (!dag.steps().containsKey(one.task()) && now - dag.readAt() >= LIST_EVERY)) {
        changed.merge(one.dag(), one.version(), Math::max);
      }
    }
    int reread = 0;
    for (String id : listed.keySet()) {
      Dag dag = dags.get(id);
      if (dag == null
          || changed.containsKey(id)
          || (now - dag.readAt() >= TASKS_EVERY && reread++ < MOST_REREAD_AT_ONCE)) {
        readTasks(
            id, Math.max(changed.getOrDefault(id, 0), dag == null ? 0 : dag.version()), draft);
      }
    }
    Map<String, TaskInstance> latest = new LinkedHashMap<>();
    instances.stream()
        .filter(one -> one.tries() > 0 && one.start() != NONE && mayBeTied(one))
        .forEach(one -> latest.put(one.name(), one));
    latest.values().forEach(one -> readLink(one, draft));
  }

  private boolean mayBeTied(TaskInstance one) {
    Dag dag = dags.get(one.dag());
    Dag.DagTask step = dag == null ? null : dag.steps().get(one.task());
    return links.containsKey(one.name()) || (step != null && (step.sensor() || step.trigger()));
  }

  /**
   * Reads a task's link to another DAG. Lists leave out rendered fields, so this requests the
   * single instance.
   */
  private void readLink(TaskInstance one, UpdateBuilder draft) {
    if (draft.now() < linkReadAt.getOrDefault(one.name(), NONE) + LINKS_EVERY) {
      return;
    }
    JsonNode instance = api.find(one.path() + (one.mapIndex() < 0 ? "" : "/" + one.mapIndex()));
    CrossDagLink link = CrossDagLink.of(instance);
    if (link != null) {
      links.put(one.name(), link);
      draft.remember("link " + one.name(), link);
    }
    if (!instance.path("rendered_fields").isEmpty() || one.plainState().ended()) {
      linkReadAt.put(one.name(), draft.now());
    }
  }

  private void readLists(UpdateBuilder draft) {
    Map<String, JsonNode> all = new HashMap<>();
    // Include stale DAGs. A DAG turns stale when its file fails to import, and its deadlines must
    // still be watched.
    api.forEach(
        "/dags?order_by=dag_id&" + (api.second() ? "only_active" : "exclude_stale") + "=false",
        "dags",
        dag -> all.put(dag.path("dag_id").asText(), dag));
    Map<String, List<List<String>>> produced = readAssets();
    listed.clear();
    listed.putAll(all);
    producers.clear();
    producers.putAll(produced);
    dags.keySet().retainAll(all.keySet());
    for (String id : all.keySet()) {
      Dag stored = dags.containsKey(id) ? null : draft.fact("dag " + id, Dag.class);
      if (stored != null) {
        dags.put(id, stored);
        stored
            .steps()
            .keySet()
            .forEach(
                task ->
                    Optional.ofNullable(draft.fact("link " + id + "." + task, CrossDagLink.class))
                        .ifPresent(link -> links.put(id + "." + task, link)));
      }
    }
    guessLinks();
  }

  private Map<String, List<List<String>>> readAssets() {
    Map<String, Map<String, List<String>>> byDag = new HashMap<>();
    String assets = api.second() ? "datasets" : "assets";
    if (!api.find("/" + assets + "?limit=1").isMissingNode()) {
      api.forEach(
          "/" + assets + "?order_by=id",
          assets,
          asset -> {
            List<String> tasks =
                Json.items(asset.path("producing_tasks"))
                    .map(task -> task.path("dag_id").asText() + "." + task.path("task_id").asText())
                    .toList();
            asset
                .path(asset.has("scheduled_dags") ? "scheduled_dags" : "consuming_dags")
                .forEach(
                    dag ->
                        byDag
                            .computeIfAbsent(dag.path("dag_id").asText(), id -> new TreeMap<>())
                            .put(asset.path("id").asText(), tasks));
          });
    }
    return byDag.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, dag -> List.copyOf(dag.getValue().values())));
  }

  /**
   * Reads links from Airflow's private UI route, the only source until a task has run and rendered
   * its fields. It names only the other DAG, not its tasks.
   */
  private void guessLinks() {
    for (JsonNode node :
        api.second() ? Json.MAPPER.missingNode() : api.find("/ui/dependencies").path("nodes")) {
      String[] id = node.path("id").asText().split(":", -1);
      if (id.length == 4
          && id[0].matches("sensor|trigger")
          && listed.containsKey(id[1])
          && listed.containsKey(id[2])) {
        boolean triggers = id[0].equals("trigger");
        links.putIfAbsent(
            id[triggers ? 1 : 2] + "." + id[3],
            new CrossDagLink(triggers, id[triggers ? 2 : 1], List.of()));
      }
    }
  }

  private void readTasks(String id, int version, UpdateBuilder draft) {
    Map<String, Dag.DagTask> steps = new TreeMap<>();
    JsonNode reply = api.find("/dags/" + HttpTransport.encode(id) + "/tasks");
    reply
        .path("tasks")
        .forEach(task -> steps.put(task.path("task_id").asText(), Dag.DagTask.of(task)));
    Dag old = dags.get(id);
    List<List<String>> assets = producers.getOrDefault(id, List.of());
    JsonNode details =
        assets.size() > 1
            ? api.find("/dags/" + HttpTransport.encode(id) + "/details")
            : Json.MAPPER.missingNode();
    boolean any =
        assets.size() == 1
            || details.path("asset_expression").has("any")
            || details.path("dataset_expression").has("any");
    Dag dag =
        new Dag(
            draft.now(), version, any, reply.isMissingNode() && old != null ? old.steps() : steps);
    dags.put(id, dag);
    draft.remember("dag " + id, dag);
  }

  int retries(TaskInstance instance) {
    Dag dag = dags.get(instance.dag());
    Dag.DagTask step = dag == null ? null : dag.steps().get(instance.task());
    return step == null ? instance.maxTries() : step.retries();
  }
}
