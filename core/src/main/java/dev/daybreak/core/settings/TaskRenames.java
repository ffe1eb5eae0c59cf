package dev.daybreak.core.settings;

import dev.daybreak.core.graph.Task;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings that change which task a name in the files means.
 *
 * @param renamed each old name's current one
 * @param retired tasks that no longer exist, whatever the files say
 */
public record TaskRenames(Map<String, String> renamed, Set<String> retired) {
  public static final TaskRenames AS_WRITTEN = new TaskRenames(Map.of(), Set.of());

  /** Null for a retired task. */
  public @Nullable String current(String name) {
    Task.checkName(name);
    String current = renamed.getOrDefault(name, name);
    return retired.contains(name) || retired.contains(current) ? null : current;
  }

  /** A task under its current name, and inside its host's current name. */
  public Task renamed(Task task, String name) {
    return task.withName(name)
        .withInside(
            task.inside().isEmpty() ? "" : Objects.requireNonNullElse(current(task.inside()), ""));
  }
}
