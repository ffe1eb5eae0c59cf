package dev.daybreak.formats.openlineage;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ErrorExcerpt;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads OpenLineage events. */
public final class LineageEvents {
  private LineageEvents() {}

  /** Empty for a dataset event, which says nothing of any job. */
  public static Optional<LineageRun> read(JsonNode event) {
    if (!event.has("job") && event.has("dataset")) {
      return Optional.empty();
    }
    LineageJob named = LineageJob.of(event.path("job"));
    String node = named == null ? "" : dbtNode(event, named.name());
    LineageJob job =
        named == null || node.isEmpty() ? named : new LineageJob(named.namespace(), node.intern());
    long time = Json.instant(event, "eventTime");
    String id = Json.first(event.path("run"), "runId");
    String missing =
        job == null
            ? "job.name"
            : time == NONE ? "eventTime" : event.has("run") && id.isEmpty() ? "run.runId" : "";
    if (job == null || !missing.isEmpty()) {
      throw new BadInputException(FormatPhrase.EVENT_LACKS_FIELD.text(missing));
    }
    Task.checkName(job.name());
    String type = Json.first(event, "eventType").toUpperCase(Locale.ROOT);
    AttemptState state = state(type);
    JsonNode facets = event.path("run").path("facets");
    JsonNode parent = facets.path(facets.has("parent") ? "parent" : "parentRun");
    JsonNode dagRun =
        facets.path(facets.has("airflow") ? "airflow" : "airflowDagRun").path("dagRun");
    long nominal = Json.instant(facets.path("nominalTime"), "nominalStartTime");
    Map<String, Set<String>> steps = new HashMap<>();
    event
        .at("/job/facets/airflow/tasks")
        .properties()
        .forEach(
            task ->
                steps.put(
                    task.getKey().intern(),
                    Json.items(task.getValue().path("downstream_task_ids"))
                        .map(next -> next.asText().intern())
                        .collect(Collectors.toUnmodifiableSet())));
    Map<String, String> states = new HashMap<>();
    facets
        .at("/airflowState/tasksState")
        .properties()
        .forEach(task -> states.put(task.getKey().intern(), task.getValue().asText().intern()));
    return Optional.of(
        new LineageRun(
            id.isEmpty() ? "job " + job.namespace() + " " + job.name() : id,
            job,
            time,
            type.equals("START") ? time : NONE,
            state.ended() ? time : NONE,
            state,
            nominal != NONE ? nominal : Json.instant(dagRun, "data_interval_start"),
            LineageJob.of(parent.path("job")),
            details(event, parent, dagRun, !node.isEmpty(), state, time),
            marks(event),
            Map.copyOf(steps),
            Map.copyOf(states)));
  }

  private static AttemptState state(String type) {
    return switch (type) {
      case "START", "RUNNING" -> AttemptState.RUNNING;
      case "COMPLETE" -> AttemptState.SUCCESS;
      case "FAIL" -> AttemptState.FAILED;
      case "ABORT" -> AttemptState.KILLED;
      case "OTHER", "" -> AttemptState.WAITING;
      default ->
          throw new BadInputException(FormatPhrase.UNKNOWN_EVENT_TYPE.text(Text.quote(type)));
    };
  }

  private static Map<String, String> details(
      JsonNode event,
      JsonNode parent,
      JsonNode dagRun,
      boolean dbtNode,
      AttemptState state,
      long time) {
    JsonNode airflow = event.at("/run/facets/airflow");
    JsonNode type = event.at("/job/facets/jobType");
    boolean fromAirflow = Json.first(type, "integration").equalsIgnoreCase("AIRFLOW");
    boolean dag =
        (fromAirflow && Json.first(type, "jobType").equals("DAG"))
            || event.at("/job/facets/airflow").has("tasks")
            || event.at("/run/facets").has("airflowState");
    Map<String, String> details =
        new HashMap<>(
            Map.of(
                LineageRun.KIND,
                dag ? "DAG" : dbtNode ? "DBT" : fromAirflow || airflow.has("task") ? "TASK" : "",
                LineageRun.PARENT,
                Json.first(parent.path("run"), "runId"),
                "type",
                Json.first(dagRun, "run_type"),
                "try",
                Json.first(airflow.path("taskInstance"), "try_number"),
                "part",
                Json.first(airflow.path("taskInstance"), "map_index").replaceFirst("^-1$", ""),
                "retries",
                Json.first(airflow.path("task"), "retries"),
                "rule",
                Json.first(airflow.path("task"), "trigger_rule"),
                "sensor",
                Json.first(airflow.path("task"), "operator_class").contains("Sensor") ? "yes" : "",
                "owner",
                Json.first(event.at("/job/facets/ownership/owners/0"), "name")));
    details.put("integration", Json.first(type, "integration").toUpperCase(Locale.ROOT));
    details.replaceAll((name, value) -> value.intern());
    if (state.ended()) {
      details.put(
          state.failure() ? LineageRun.FAILED_AT : LineageRun.COMPLETED_AT, Long.toString(time));
    }
    if (state.failure()) {
      details.put(
          LineageRun.ERROR,
          ErrorExcerpt.beginning(Json.first(event.at("/run/facets/errorMessage"), "message")));
    }
    details.values().removeIf(String::isEmpty);
    return Map.copyOf(details);
  }

  private static Set<String> marks(JsonNode event) {
    BiFunction<String, JsonNode, String> mark =
        (kind, named) ->
            (kind + " " + Json.first(named, "namespace") + "\n" + Json.first(named, "name"))
                .intern();
    return Stream.of(
            Json.items(event.path("inputs")).map(dataset -> mark.apply("in", dataset)),
            Json.items(event.path("outputs")).map(dataset -> mark.apply("out", dataset)),
            Json.items(event.at("/run/facets/jobDependencies/upstream"))
                .map(upstream -> mark.apply("after", upstream.path("job"))))
        .flatMap(Function.identity())
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * The id of the dbt node that an event is about, as in its manifest; empty for any other event.
   */
  private static String dbtNode(JsonNode event, String job) {
    JsonNode facets = event.at("/job/facets");
    String kind = Json.first(facets.path("jobType"), "jobType").toLowerCase(Locale.ROOT);
    if (!Json.first(facets.path("jobType"), "integration").equalsIgnoreCase("DBT")
        || !kind.matches("model|test|seed|snapshot")) {
      return "";
    }
    String id = Json.first(facets.path("dbt_node"), "unique_id");
    // Without that facet, the job is named either by its id or as database.schema.project.name,
    // perhaps with a suffix.
    String name =
        !id.isEmpty()
            ? id
            : job.startsWith(kind + ".")
                ? job
                : kind
                    + "."
                    + job.replaceFirst("(\\.build\\.(run|test|snapshot)|\\.test|\\.snapshot)$", "")
                        .replaceFirst("^[^.]*\\.[^.]*\\.", "");
    // All the generic tests of a model may come as one event, under the model's id.
    return name.startsWith(kind + ".")
        ? name
        : kind + name.substring(Math.max(0, name.indexOf('.')));
  }
}
