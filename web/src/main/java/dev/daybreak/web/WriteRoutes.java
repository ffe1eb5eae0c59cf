package dev.daybreak.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.BadInputException;
import dev.daybreak.sources.files.JsonRows;
import dev.daybreak.sources.json.Json;
import dev.daybreak.sources.openlineage.Lineage;
import dev.daybreak.sources.openlineage.LineageEvents;
import dev.daybreak.sources.openlineage.Trace;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.intake.Layouts;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes runs, tasks, edges and lineage. A reply of 2xx means that they are committed. */
final class WriteRoutes {

  private final Backend backend;
  private final Intake intake;
  private final Lineage lineage;
  private final Bodies bodies;

  WriteRoutes(Backend backend, Bodies bodies) {
    this.bodies = bodies;
    this.backend = backend;
    intake = backend.intake();
    lineage =
        new Lineage(
            intake.memory(Layouts.LINEAGE), update -> intake.accept(Layouts.LINEAGE, update));
  }

  void addTo(Routes routes) {
    routes.add(
        "POST",
        "/api/v1/runs",
        Tokens.Right.WRITE,
        request ->
            bodies.read(
                request, body -> Routes.reply(request, new PostedRuns(backend, body).save())));
    routes.add(
        "POST",
        "/api/v1/tasks",
        Tokens.Right.WRITE,
        request ->
            take(
                request,
                JsonRows::task,
                tasks -> intake.amend(Layouts.API, tasks, List.of(), List.of())));
    routes.add(
        "POST",
        "/api/v1/edges",
        Tokens.Right.WRITE,
        request ->
            take(
                request,
                JsonRows::edge,
                edges -> intake.amend(Layouts.API, List.of(), edges, List.of())));
    routes.add(
        "POST",
        "/api/v1/edges/remove",
        Tokens.Right.OPERATE,
        request ->
            take(
                request,
                JsonRows::edge,
                edges ->
                    Stream.of(Layouts.API, Layouts.IMPORT)
                        .forEach(source -> intake.amend(source, List.of(), List.of(), edges))));
    routes.add(
        "POST",
        "/api/v1/lineage",
        Tokens.Right.WRITE,
        request -> {
          bodies.read(
              request, body -> receive(LineageEvents.read(Json.object(body)).stream().toList()));
          Routes.reply(request, Map.of("accepted", 1));
        });
    routes.add(
        "POST",
        "/api/v1/lineage/batch",
        Tokens.Right.WRITE,
        request -> bodies.read(request, body -> batch(request, body)));
  }

  private <T> void take(
      Context request, BiFunction<JsonRows, JsonNode, T> reader, Consumer<List<T>> saver) {
    bodies.read(
        request,
        body -> {
          JsonRows rows = new JsonRows(backend.settings().zone());
          List<T> items = Json.array(body, item -> reader.apply(rows, item));
          saver.accept(items);
          Routes.reply(request, Map.of("accepted", items.size()));
        });
  }

  private void receive(List<Trace> traces) {
    intake.exclusively(
        () -> {
          lineage.learn(intake.othersLineage());
          lineage.receive(traces, backend.settings().zone(), backend.now());
        });
  }

  /**
   * Producers do not send a refused batch again, so its good events are kept and the others named.
   */
  private void batch(Context request, InputStream body) throws IOException {
    List<Trace> traces = new ArrayList<>();
    List<String> problems =
        Json.array(
            body,
            event -> {
              try {
                LineageEvents.read(event).ifPresent(traces::add);
                return "";
              } catch (BadInputException e) {
                // A batch of a million bad events has only a few different complaints.
                return String.valueOf(e.getMessage()).intern();
              }
            });
    receive(traces);
    int[] failed =
        IntStream.range(0, problems.size()).filter(i -> !problems.get(i).isEmpty()).toArray();
    Routes.reply(
        request,
        Map.of(
            "status",
            failed.length == 0 ? "success" : "partial_success",
            "summary",
            Map.of(
                "received",
                problems.size(),
                "successful",
                problems.size() - failed.length,
                "failed",
                failed.length),
            "failed_events",
            Arrays.stream(failed)
                .limit(1000)
                .mapToObj(i -> Map.of("index", i, "reason", problems.get(i), "retriable", false))
                .toList()));
  }
}
