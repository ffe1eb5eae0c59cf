package dev.daybreak.sources.airflow;

import dev.daybreak.core.run.RunKey;
import dev.daybreak.sources.common.UpdateBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a run is in Airflow.
 *
 * @param run the id of the latest DAG run for its cycle; null if there is none
 */
record InstanceAddress(String dag, String task, @Nullable String run) {
  /** Empty if the task is not one of this source's. Both a DAG's id and a task's may hold dots. */
  static Optional<InstanceAddress> find(RunKey key, String prefix, UpdateBuilder known) {
    String name = key.task().startsWith(prefix) ? key.task().substring(prefix.length()) : "";
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      String id = name.substring(0, dot);
      Dag dag = known.fact("dag " + id, Dag.class);
      if (dag != null && dag.steps().containsKey(name.substring(dot + 1))) {
        return Optional.of(
            new InstanceAddress(
                id,
                name.substring(dot + 1),
                known.fact(DagRunOrigins.latestRun(id, key.cycle()), String.class)));
      }
    }
    return Optional.empty();
  }
}
