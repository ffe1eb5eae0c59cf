package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.diagnosis.StreamFigures;
import dev.daybreak.formats.json.Json;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A job's watermarks, in epoch milliseconds. One that has not come yet is {@link Times#NONE}. */
record JobWatermarks(FlinkJob job) {
  /** The watermark of a subtask that has finished, which is past every time. */
  static final long FINISHED = Long.MAX_VALUE;

  /** A source's watermark may be read a little before the sinks'. */
  private static final long READ_APART = 15_000;

  /** The event time that every sink has reached. */
  long ofSinks() {
    Set<String> feeding =
        job.vertices().stream()
            .flatMap(vertex -> job.inputs(vertex).stream())
            .collect(Collectors.toSet());
    return job.vertices().stream()
        .filter(vertex -> !feeding.contains(vertex.path("id").asText()))
        .flatMap(
            sink -> (job.inputs(sink).isEmpty() ? sent(sink) : received(sink)).values().stream())
        .min(Comparator.naturalOrder())
        .orElse(NONE);
  }

  private Map<Integer, Long> sent(JsonNode vertex) {
    return bySubtask(vertex, job.ofOperators(vertex, ".*\\.currentOutputWatermark"));
  }

  private Map<Integer, Long> received(JsonNode vertex) {
    return bySubtask(
        vertex,
        Json.items(job.get(vertex, "/watermarks"))
            .collect(
                Collectors.toMap(
                    FlinkJob::subtaskOf,
                    mark -> mark.path("value").asDouble((double) NONE),
                    Math::min)));
  }

  /** A finished subtask's metrics are gone, or stay as they were last read. */
  private Map<Integer, Long> bySubtask(JsonNode vertex, Map<Integer, Double> marks) {
    Set<Integer> finished =
        Json.items(job.get(vertex, "").path("subtasks"))
            .filter(one -> one.path("status").asText().equals("FINISHED"))
            .map(one -> one.path("subtask").asInt())
            .collect(Collectors.toSet());
    return IntStream.range(0, Math.max(1, vertex.path("parallelism").asInt()))
        .boxed()
        .collect(
            Collectors.toMap(
                subtask -> subtask,
                subtask ->
                    finished.contains(subtask)
                        ? FINISHED
                        : marks.getOrDefault(subtask, (double) NONE).longValue()));
  }

  /** Whether any running subtask has sent a watermark. */
  boolean hasEventTime() {
    return job.vertices().stream().anyMatch(this::sendsEventTime);
  }

  private boolean sendsEventTime(JsonNode vertex) {
    return sent(vertex).values().stream().anyMatch(mark -> mark != NONE && mark != FINISHED);
  }

  /**
   * Where the sinks' watermark comes from. A subtask that is further behind than the sinks has been
   * marked as idle, and holds nothing back.
   */
  StreamFigures.@Nullable WatermarkOrigin origin(long ofSinks) {
    Map<Long, StreamFigures.WatermarkOrigin> byMark = new TreeMap<>();
    for (JsonNode vertex : assigners()) {
      sent(vertex)
          .forEach(
              (subtask, mark) -> {
                if (mark != FINISHED && (ofSinks == NONE || mark >= ofSinks - READ_APART)) {
                  byMark.putIfAbsent(
                      mark,
                      new StreamFigures.WatermarkOrigin(
                          vertex.path("id").asText(), vertex.path("name").asText(), subtask));
                }
              });
    }
    return byMark.values().stream().findFirst().orElse(null);
  }

  /**
   * The first vertex on each path that sends event time, and each source that has none after it.
   */
  private List<JsonNode> assigners() {
    Map<String, Set<JsonNode>> origins = new HashMap<>();
    Set<JsonNode> all = new LinkedHashSet<>();
    for (JsonNode vertex : job.vertices()) {
      Set<JsonNode> above =
          job.inputs(vertex).stream()
              .flatMap(input -> origins.getOrDefault(input, Set.of()).stream())
              .collect(Collectors.toSet());
      boolean assigns =
          above.isEmpty()
              || (above.stream().noneMatch(this::sendsEventTime) && sendsEventTime(vertex));
      if (assigns) {
        all.removeAll(above);
        all.add(vertex);
      }
      origins.put(vertex.path("id").asText(), assigns ? Set.of(vertex) : above);
    }
    return List.copyOf(all);
  }
}
