package dev.daybreak.core.diagnosis;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A Flink job's vertex or a pipeline's stage, with the subtasks that are running.
 *
 * @param inputs the ids of those that feed it
 */
public record Vertex(
    String id, String name, List<String> inputs, int maxParallelism, List<Subtask> subtasks) {
  public double mean(ToDoubleFunction<Subtask> figure) {
    return subtasks.stream().mapToDouble(figure).average().orElse(0);
  }

  public double max(ToDoubleFunction<Subtask> figure) {
    return subtasks.stream().mapToDouble(figure).max().orElse(0);
  }

  /** The records that a subtask handles per second. A source has no input, so its output counts. */
  public double records(Subtask subtask) {
    return inputs.isEmpty() ? Math.max(subtask.in(), subtask.out()) : subtask.in();
  }

  public double records() {
    return subtasks.stream().mapToDouble(this::records).sum();
  }

  /** The few subtasks that are busiest, in order of index. */
  public List<Subtask> busiest(int most) {
    return subtasks.stream()
        .sorted(Comparator.comparingDouble(Subtask::busy).reversed())
        .limit(most)
        .sorted(Comparator.comparingInt(Subtask::index))
        .toList();
  }
}
