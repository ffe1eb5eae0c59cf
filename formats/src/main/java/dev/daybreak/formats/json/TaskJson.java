package dev.daybreak.formats.json;

import dev.daybreak.core.graph.Task;
import dev.daybreak.messages.Names;
import org.jspecify.annotations.Nullable;

/** A task, with the columns of tasks.csv. */
public record TaskJson(
    String task,
    String owner,
    @Nullable String scheduled,
    @Nullable String timezone,
    @Nullable Integer retries,
    String url,
    String kind,
    String rule) {
  public static TaskJson of(Task task) {
    return new TaskJson(
        task.name(),
        task.owner(),
        task.schedule() == null ? null : task.schedule().text(),
        task.zone() == null ? null : task.zone().getId(),
        task.retries(),
        task.url(),
        task.sensor() ? "sensor" : "work",
        Names.lower(task.rule()));
  }
}
