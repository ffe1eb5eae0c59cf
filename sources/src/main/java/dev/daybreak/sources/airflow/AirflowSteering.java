package dev.daybreak.sources.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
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
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
    String name = key.task().substring(access.prefix().length());
    // Both a DAG's id and a task's may hold dots.
    String dag =
        IntStream.range(0, name.length())
            .filter(at -> name.charAt(at) == '.')
            .filter(
                at ->
                    Optional.ofNullable(known.fact("dag " + name.substring(0, at), Dag.class))
                        .filter(one -> one.steps().containsKey(name.substring(at + 1)))
                        .isPresent())
            .mapToObj(at -> name.substring(0, at))
            .findFirst()
            .orElseThrow(() -> new SourceException(SourcePhrase.NO_SUCH_TASK.text()));
    String task = name.substring(dag.length() + 1);
    String run = known.fact(DagRunOrigins.latestRun(dag, key.cycle()), String.class);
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
          Map.of("logical_date", Instant.ofEpochSecond(key.cycle().second()).toString()));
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
}
