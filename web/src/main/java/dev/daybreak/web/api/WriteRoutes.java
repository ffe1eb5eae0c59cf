package dev.daybreak.web.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.formats.csv.JsonRows;
import dev.daybreak.formats.csv.RunReports;
import dev.daybreak.formats.dbt.DbtReport;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.OmitIfEmpty;
import dev.daybreak.formats.json.SnakeCase;
import dev.daybreak.formats.openlineage.LineageEvents;
import dev.daybreak.formats.openlineage.LineageReceiver;
import dev.daybreak.formats.openlineage.LineageRun;
import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.ingest.Ingest;
import dev.daybreak.watch.ingest.ReportedRuns;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.web.auth.Tokens;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.http.RefusedRequest;
import dev.daybreak.web.http.RequestBodies;
import dev.daybreak.web.routing.Routes;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes runs, tasks, edges and lineage. A reply of 2xx means that they are committed. */
public final class WriteRoutes {

  record AcceptedJson(int accepted, @OmitIfEmpty List<String> warnings) {
    AcceptedJson(int accepted) {
      this(accepted, List.of());
    }
  }

  /** OpenLineage's reply to a batch. */
  @SnakeCase
  record BatchReplyJson(
      String status, BatchSummaryJson summary, List<FailedEventJson> failedEvents) {}

  record BatchSummaryJson(int received, int successful, int failed) {}

  record FailedEventJson(int index, String reason, boolean retriable) {}

  /** The run that a dbt build was placed in. */
  record PlacedBuildJson(String task, String cycle) {}

  private final Backend backend;
  private final Ingest ingest;
  private final LineageReceiver lineage;
  private final RequestBodies bodies;

  public WriteRoutes(Backend backend, RequestBodies bodies) {
    this.bodies = bodies;
    this.backend = backend;
    ingest = backend.context().ingest();
    lineage =
        new LineageReceiver(
            ingest.memory(SourceGraphs.LINEAGE),
            update -> ingest.accept(SourceGraphs.LINEAGE, update));
  }

  public void addTo(Routes routes) {
    routes.add(
        "POST",
        "/api/v1/runs",
        Tokens.Right.WRITE,
        request -> bodies.read(request, body -> Routes.reply(request, runs(body))));
    routes.add(
        "POST",
        "/api/v1/tasks",
        Tokens.Right.WRITE,
        request ->
            take(
                request,
                JsonRows::task,
                tasks -> ingest.amend(SourceGraphs.API, tasks, List.of(), List.of())));
    routes.add(
        "POST",
        "/api/v1/edges",
        Tokens.Right.WRITE,
        request ->
            take(
                request,
                JsonRows::edge,
                edges -> ingest.amend(SourceGraphs.API, List.of(), edges, List.of())));
    routes.add(
        "POST",
        "/api/v1/edges/remove",
        Tokens.Right.OPERATE,
        request ->
            take(
                request,
                JsonRows::edge,
                edges ->
                    Stream.of(SourceGraphs.API, SourceGraphs.IMPORT)
                        .forEach(source -> ingest.amend(source, List.of(), List.of(), edges))));
    routes.add(
        "POST",
        "/api/v1/dbt",
        Tokens.Right.WRITE,
        request -> bodies.read(request, body -> dbt(request, DbtReport.read(body))));
    routes.add(
        "POST",
        "/api/v1/lineage",
        Tokens.Right.WRITE,
        request -> {
          bodies.read(
              request, body -> receive(LineageEvents.read(Json.object(body)).stream().toList()));
          Routes.reply(request, new AcceptedJson(1));
        });
    routes.add(
        "POST",
        "/api/v1/lineage/batch",
        Tokens.Right.WRITE,
        request -> bodies.read(request, body -> batch(request, body)));
  }

  private AcceptedJson runs(InputStream body) throws IOException {
    JsonRows rows = new JsonRows(backend.settings().zone());
    List<ReportedRuns.Sent> sent = Json.array(body, item -> RunReports.read(rows, item));
    List<Text> warnings =
        new ReportedRuns(ingest, backend.settings().clock(), backend.now(), sent).save();
    return new AcceptedJson(sent.size(), warnings.stream().map(Text::english).toList());
  }

  private <T> void take(
      Context request, BiFunction<JsonRows, JsonNode, T> reader, Consumer<List<T>> saver) {
    bodies.read(
        request,
        body -> {
          JsonRows rows = new JsonRows(backend.settings().zone());
          List<T> items = Json.array(body, item -> reader.apply(rows, item));
          saver.accept(items);
          Routes.reply(request, new AcceptedJson(items.size()));
        });
  }

  private void receive(List<LineageRun> traces) {
    ingest.exclusively(
        () -> {
          lineage.learn(ingest.othersLineage());
          lineage.receive(traces, backend.settings().zone(), backend.now());
        });
  }

  /**
   * Producers do not send a refused batch again, so its good events are kept and the others named.
   */
  private void batch(Context request, InputStream body) throws IOException {
    List<LineageRun> traces = new ArrayList<>();
    List<String> problems =
        Json.array(
            body,
            event -> {
              try {
                LineageEvents.read(event).ifPresent(traces::add);
                return "";
              } catch (BadInputException e) {
                // Intern the text, because a batch of a million bad events has only a few different
                // errors.
                return e.text().english().intern();
              }
            });
    receive(traces);
    int[] failed =
        IntStream.range(0, problems.size()).filter(i -> !problems.get(i).isEmpty()).toArray();
    Routes.reply(
        request,
        new BatchReplyJson(
            failed.length == 0 ? "success" : "partial_success",
            new BatchSummaryJson(problems.size(), problems.size() - failed.length, failed.length),
            Arrays.stream(failed)
                .limit(1000)
                .mapToObj(i -> new FailedEventJson(i, problems.get(i), false))
                .toList()));
  }

  private void dbt(Context request, DbtReport report) {
    List<RunKey> placed = new ArrayList<>();
    ingest.exclusively(
        () ->
            report.saveTo(ingest, backend.settings().zone(), backend.now()).ifPresent(placed::add));
    if (placed.isEmpty()) {
      throw new RefusedRequest(
          409,
          ApiPhrase.HOST_NOT_RUNNING.text(
              report.task().isEmpty() ? report.build().defaultTask() : report.task()));
    }
    Routes.reply(
        request,
        new PlacedBuildJson(
            placed.get(0).task(), placed.get(0).cycle().text(backend.settings().clock())));
  }
}
