package dev.daybreak.engines.flink;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.diagnosis.Subtask;
import dev.daybreak.core.diagnosis.Vertex;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One poll of a running job.
 *
 * @param restartSignature changes whenever a subtask restarts, ends or is added
 * @param unusableReason why its figures cannot be used, or empty
 * @param youngest the milliseconds since a subtask last restarted
 */
record JobReading(
    long at,
    String restartSignature,
    Text unusableReason,
    long youngest,
    List<VertexReading> parts) {
  /**
   * A vertex, with no subtasks yet.
   *
   * @param clock the milliseconds that its figures have reached, on a clock of its own; 0 if it has
   *     none
   * @param gauges Flink's own means over a minute, where it has no accumulated times
   */
  record VertexReading(
      Vertex vertex, double clock, List<Subtask.Totals> totals, Map<Integer, JsonNode> gauges) {}

  static JobReading of(FlinkJob job, long now) {
    StringBuilder restartSignature = new StringBuilder();
    Text unusableReason =
        job.vertices().isEmpty() ? DiagnosisPhrase.NO_VERTICES_YET.text() : Text.EMPTY;
    long youngest = Long.MAX_VALUE;
    List<VertexReading> parts = new ArrayList<>();
    for (JsonNode vertex : job.vertices()) {
      JsonNode all = job.get(vertex, "").path("subtasks");
      List<JsonNode> running =
          Json.items(all).filter(one -> one.path("status").asText().equals("RUNNING")).toList();
      // A batch job's later stages have not started yet, which is normal. They may not even have
      // subtasks.
      String resting = job.isBatch() ? "RUNNING|FINISHED|CREATED|SCHEDULED" : "RUNNING|FINISHED";
      if ((all.isEmpty() && !job.isBatch())
          || !Json.items(all).allMatch(one -> one.path("status").asText().matches(resting))
          || !running.stream()
              .allMatch(one -> one.at("/metrics/read-records-complete").asBoolean())) {
        unusableReason = DiagnosisPhrase.NO_FIGURES_YET.text(vertex.path("name").asText());
      }
      for (JsonNode one : running) {
        restartSignature
            .append(one.path("subtask"))
            .append('/')
            .append(one.path("attempt"))
            .append('/')
            .append(one.path("start-time"))
            .append(' ');
        youngest =
            one.path("attempt").asInt() > 0
                ? Math.min(youngest, one.path("duration").asLong())
                : youngest;
      }
      if (!running.isEmpty()) {
        parts.add(part(job, vertex, running));
      }
    }
    return new JobReading(now, restartSignature.toString(), unusableReason, youngest, parts);
  }

  private static VertexReading part(FlinkJob job, JsonNode json, List<JsonNode> running) {
    Vertex vertex =
        new Vertex(
            json.path("id").asText(),
            json.path("name").asText(),
            job.inputs(json),
            json.path("maxParallelism").asInt(Integer.MAX_VALUE),
            List.of());
    // A vertex counts only the records that cross the network, and so none that its source reads or
    // its sink writes.
    Map<Integer, Double> read =
        vertex.inputs().isEmpty() ? job.ofOperators(json, "Source.*\\.numRecordsOut") : Map.of();
    Map<Integer, Double> written =
        json.at("/metrics/write-records").asLong() == 0
            ? job.ofOperators(json, ".*\\.numRecordsIn")
            : Map.of();
    List<Subtask.Totals> totals =
        running.stream()
            .map(
                one -> {
                  JsonNode figures = one.path("metrics");
                  return new Subtask.Totals(
                      one.path("subtask").asInt(),
                      number(figures.path("accumulated-busy-time")),
                      figures.path("accumulated-backpressured-time").asDouble(),
                      figures.path("accumulated-idle-time").asDouble(),
                      read.getOrDefault(
                          one.path("subtask").asInt(), figures.path("read-records").asDouble()),
                      written.getOrDefault(
                          one.path("subtask").asInt(), figures.path("write-records").asDouble()));
                })
            .toList();
    if (running.get(0).path("metrics").has("accumulated-idle-time")) {
      return new VertexReading(vertex, 0, totals, Map.of());
    }
    JsonNode gauges = job.get(json, "/backpressure");
    return new VertexReading(
        vertex,
        gauges.path("end-timestamp").asDouble(),
        totals,
        Json.items(gauges.path("subtasks"))
            .collect(
                Collectors.toMap(
                    one -> one.path("subtask").asInt(), one -> one, (first, later) -> later)));
  }

  /** Flink writes NaN as a string. */
  private static @Nullable Double number(JsonNode value) {
    return value.isNumber() && value.asDouble() >= 0 ? value.asDouble() : null;
  }

  /**
   * The least that the metrics have advanced, in milliseconds, since an earlier reading with the
   * same {@code restartSignature}.
   */
  double since(JobReading before) {
    return IntStream.range(0, parts.size())
        .boxed()
        .flatMapToDouble(
            i -> {
              VertexReading part = parts.get(i);
              VertexReading earlier = before.parts.get(i);
              return !part.gauges().isEmpty()
                  ? DoubleStream.of(earlier.clock() == 0 ? 0 : part.clock() - earlier.clock())
                  : IntStream.range(0, part.totals().size())
                      .filter(one -> part.totals().get(one).busy() != null)
                      .mapToDouble(
                          one ->
                              part.totals().get(one).clock() - earlier.totals().get(one).clock());
            })
        .min()
        .orElse(0);
  }

  List<Vertex> vertices(JobReading before) {
    double millis = since(before);
    return IntStream.range(0, parts.size())
        .mapToObj(
            i -> {
              VertexReading part = parts.get(i);
              List<Subtask> subtasks =
                  IntStream.range(0, part.totals().size())
                      .mapToObj(
                          one ->
                              gauged(
                                  part.totals()
                                      .get(one)
                                      .since(before.parts.get(i).totals().get(one), millis),
                                  part.gauges()))
                      .toList();
              return new Vertex(
                  part.vertex().id(),
                  part.vertex().name(),
                  part.vertex().inputs(),
                  part.vertex().maxParallelism(),
                  subtasks);
            })
        .toList();
  }

  private static Subtask gauged(Subtask counted, Map<Integer, JsonNode> gauges) {
    JsonNode gauge = gauges.get(counted.index());
    if (gauge == null) {
      return counted;
    }
    ToDoubleFunction<String> time =
        name -> 1000 * requireNonNullElse(number(gauge.path(name)), 0.0);
    return new Subtask(
        counted.index(),
        number(gauge.path("busyRatio")) != null,
        time.applyAsDouble("busyRatio"),
        time.applyAsDouble("ratio"),
        time.applyAsDouble("idleRatio"),
        counted.in(),
        counted.out());
  }
}
