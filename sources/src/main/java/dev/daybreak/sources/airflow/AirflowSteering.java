package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.sources.common.UpdateBuilder;
import dev.daybreak.watch.port.source.SourceException;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.Steering;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Clears, starts and fails task instances. */
public final class AirflowSteering implements Steering {
  private final SchedulerAccess access;
  private final AirflowApi api;

  public AirflowSteering(SchedulerAccess access) {
    this.access = access;
    api = new AirflowApi(access);
  }

  @Override
  public Text effect(Action action) {
    return switch (action) {
      case RETRY -> SourcePhrase.AIRFLOW_RETRY_EFFECT.text();
      case RUN -> SourcePhrase.AIRFLOW_RUN_EFFECT.text();
      case KILL -> SourcePhrase.AIRFLOW_KILL_EFFECT.text();
      case PASS -> SourcePhrase.AIRFLOW_PASS_EFFECT.text();
    };
  }

  @Override
  public synchronized void act(Action action, RunKey key, SourceMemory memory, long now) {
    UpdateBuilder known = new UpdateBuilder(memory, now);
    InstanceAddress address =
        InstanceAddress.find(key, access.prefix(), known)
            .orElseThrow(() -> new SourceException(SourcePhrase.NO_SUCH_TASK.text()));
    String dag = address.dag();
    String task = address.task();
    String run = address.run();
    if (run == null && (action != Action.RUN || key.cycle().dated())) {
      throw new SourceException(SourcePhrase.NO_RUN_FOR_CYCLE.text());
    }
    // Sign in again first. The token may have expired, and a failed write is not retried.
    api.disconnect();
    api.connect();
    if (run == null) {
      api.write(
          "POST",
          "/dags/" + HttpTransport.encode(dag) + "/dagRuns",
          newRun(dag, key.cycle().second()));
    } else if (action == Action.KILL || action == Action.PASS) {
      mark(dag, run, task, action, known.run(key.task(), key.cycle()));
    } else {
      boolean onlyFailed =
          action == Action.RETRY
              && known.run(key.task(), key.cycle()).stream()
                  .noneMatch(row -> row.state() == AttemptState.RETRYING);
      JsonNode cleared =
          api.write(
              "POST",
              "/dags/" + HttpTransport.encode(dag) + "/clearTaskInstances",
              Map.of(
                  "dag_run_id",
                  run,
                  "task_ids",
                  List.of(task),
                  "include_downstream",
                  true,
                  "only_failed",
                  onlyFailed,
                  "reset_dag_runs",
                  true,
                  "dry_run",
                  false));
      if (cleared.path("task_instances").isEmpty()) {
        throw new SourceException(SourcePhrase.NOTHING_TO_CLEAR.text());
      }
    }
  }

  /**
   * Sets a task's state in Airflow. For a mapped task, only the map indexes that need it are
   * changed.
   */
  private void mark(String dag, String run, String task, Action action, List<Attempt> rows) {
    Map<String, Attempt> latest =
        rows.stream()
            .filter(row -> row.trigger() != Trigger.BACKFILL)
            .collect(
                Collectors.toMap(Attempt::part, row -> row, (first, later) -> later, TreeMap::new));
    Map<String, Object> body =
        new HashMap<>(Map.of("new_state", action == Action.KILL ? "failed" : "success"));
    if (api.second()) {
      body.put("dry_run", false);
    }
    latest.values().stream()
        .filter(row -> !row.state().finished() && (latest.size() == 1 || !row.part().isEmpty()))
        .forEach(
            row ->
                api.write(
                    "PATCH",
                    AirflowApi.path(dag, run)
                        + "/taskInstances/"
                        + HttpTransport.encode(task)
                        + (row.part().isEmpty() ? "" : "/" + row.part()),
                    body));
  }

  /**
   * Given only a logical date, a timetable with data intervals would process the interval that ends
   * there.
   */
  private Map<String, String> newRun(String id, long cycle) {
    String date = Instant.ofEpochSecond(cycle).toString();
    JsonNode dag = api.get("/dags/" + HttpTransport.encode(id));
    JsonNode recent =
        api.get("/dags/" + HttpTransport.encode(id) + "/dagRuns?order_by=-id&limit=20");
    Timetables timetables = new Timetables(access.zones());
    recent.path("dag_runs").forEach(timetables::learn);
    boolean hasIntervals =
        !Json.first(dag, "next_dagrun_data_interval_start")
                .equals(Json.first(dag, "next_dagrun_data_interval_end"))
            || Json.items(recent.path("dag_runs"))
                .filter(run -> Json.first(run, "run_type").equals("scheduled"))
                .limit(1)
                .anyMatch(
                    run ->
                        !Json.first(run, "data_interval_start")
                            .equals(Json.first(run, "data_interval_end")));
    if (!hasIntervals) {
      return Map.of("logical_date", date);
    }
    long end =
        Json.instant(dag, "next_dagrun_data_interval_start") == cycle
            ? Json.instant(dag, "next_dagrun_data_interval_end")
            : timetables.of(dag).after(cycle);
    if (end == NONE || api.isBefore(2, 8, 1)) {
      throw new SourceException(SourcePhrase.INTERVAL_CANNOT_BE_SENT.text());
    }
    return Map.of(
        "logical_date",
        date,
        "data_interval_start",
        date,
        "data_interval_end",
        Instant.ofEpochSecond(end).toString());
  }
}
