package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.sources.common.RunOrigin;

/**
 * A task instance, or one of its past tries.
 *
 * @param state Airflow's word; empty for none
 */
record TaskInstance(
    String dag,
    String run,
    String task,
    int mapIndex,
    String state,
    int tries,
    int maxTries,
    long queued,
    long start,
    long end,
    int version,
    boolean doesNothing) {
  static TaskInstance of(JsonNode json) {
    return new TaskInstance(
        Json.first(json, "dag_id").intern(),
        Json.first(json, "dag_run_id").intern(),
        Json.first(json, "task_id").intern(),
        json.path("map_index").asInt(-1),
        Json.first(json, "state").intern(),
        json.path("try_number").asInt(),
        json.path("max_tries").asInt(),
        Json.instant(json, "queued_when"),
        Json.instant(json, "start_date"),
        Json.instant(json, "end_date"),
        json.path("dag_version").path("version_number").asInt(),
        Json.first(json, "operator").matches(".*(Empty|Dummy|Marker).*"));
  }

  String name() {
    return dag + "." + task;
  }

  String path() {
    return AirflowApi.path(dag, run) + "/taskInstances/" + HttpTransport.encode(task);
  }

  /**
   * An unknown state, as from a newer Airflow, counts as running, so that it is never mistaken for
   * finished.
   */
  AttemptState plainState() {
    return state.isEmpty()
        ? AttemptState.WAITING
        : Vocabulary.STATES.orElse(state, AttemptState.RUNNING);
  }

  /** Clearing raises max_tries to the tries so far plus the task's retries. */
  boolean cleared(int retries) {
    return maxTries > retries && tries > 0;
  }

  /**
   * The number of the attempt that the state is about. For a waiting task, Airflow still shows the
   * number of the previous try.
   */
  int number(boolean countsTriesAtStart) {
    AttemptState plain = plainState();
    boolean notCountedYet =
        plain == AttemptState.WAITING
            || (countsTriesAtStart
                && (plain == AttemptState.QUEUED
                    || state.equals("up_for_reschedule")
                    || state.equals("deferred")));
    return Math.max(1, tries + (notCountedYet ? 1 : 0));
  }

  Attempt attempt(RunOrigin origin, int number, Trigger trigger) {
    AttemptState plain = plainState();
    // Ignore leftover times. Until a try starts, Airflow shows those of the previous try, and a
    // rescheduled sensor has an end although it is not done.
    boolean started = plain.compareTo(AttemptState.QUEUED) > 0;
    return new Attempt(
        origin.prefix() + task,
        origin.cycle(),
        number,
        mapIndex < 0 ? "" : Integer.toString(mapIndex),
        plain,
        trigger,
        plain == AttemptState.WAITING || state.equals("scheduled") ? NONE : queued,
        started ? start : NONE,
        plain.ended() ? end : NONE,
        NONE,
        origin.fired());
  }
}
