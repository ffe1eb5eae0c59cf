package dev.daybreak.core.graph;

import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The pools of a graph whose sizes are known. */
public final class Pools {
  private final List<Pool> all = new ArrayList<>();
  private final List<String> unsized = new ArrayList<>();
  private final List<Text> warnings = new ArrayList<>();
  private final @Nullable Pool[] byTask;

  /** A {@code configured} size is used where no task of the pool states one. */
  public Pools(Graph graph, Map<String, Integer> configured) {
    byTask = new Pool[graph.size()];
    IntStream.range(0, graph.size())
        .filter(task -> !graph.task(task).pool().name().isEmpty())
        .boxed()
        .collect(
            Collectors.groupingBy(
                task -> graph.task(task).pool().name(), TreeMap::new, Collectors.toList()))
        .forEach(
            (name, tasks) -> {
              int stated =
                  tasks.stream().mapToInt(task -> graph.task(task).pool().size()).max().orElse(0);
              Pool pool =
                  new Pool(name, stated > 0 ? stated : configured.getOrDefault(name, 0), tasks);
              if (pool.size() == 0) {
                unsized.add(name);
              } else {
                all.add(pool);
                tasks.forEach(task -> byTask[task] = pool);
                tasks.stream()
                    .map(graph::task)
                    .filter(task -> task.pool().slots() > pool.size())
                    .findFirst()
                    .ifPresent(
                        task ->
                            warnings.add(
                                WarningPhrase.TOO_MANY_SLOTS.text(
                                    task.name(), task.pool().slots(), name, pool.size())));
              }
            });
    configured.keySet().stream()
        .sorted()
        .filter(name -> all.stream().noneMatch(pool -> pool.name().equals(name)))
        .forEach(name -> warnings.add(WarningPhrase.UNKNOWN_POOL.text(Text.quote(name))));
  }

  /** In order of name. */
  public List<Pool> all() {
    return Collections.unmodifiableList(all);
  }

  /** The names of the pools that are left out, because nobody has said how many slots they have. */
  public List<String> unsized() {
    return Collections.unmodifiableList(unsized);
  }

  public @Nullable Pool of(int task) {
    return byTask[task];
  }

  /** Likely mistakes in the pools' names and sizes. */
  public List<Text> warnings() {
    return Collections.unmodifiableList(warnings);
  }
}
