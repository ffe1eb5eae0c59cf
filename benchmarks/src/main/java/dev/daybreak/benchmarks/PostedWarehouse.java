package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.formats.json.AttemptJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.port.source.SourceGraph;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A simulated warehouse of thirty nights and tonight, moved to the present, as requests to a
 * server.
 */
final class PostedWarehouse {
  private static final int NIGHTS = 30;
  static final int BATCH = 1000;

  final ZoneOffset zone = Served.nightZone();
  final History history;
  final List<String> batches;
  final int events;

  PostedWarehouse(int tasks) {
    history = Warehouse.history(tasks, NIGHTS + 1, ZoneOffset.UTC, 1);
    long days =
        LocalDate.now(zone).toEpochDay() - Warehouse.FIRST_NIGHT.plusDays(NIGHTS).toEpochDay();
    long shift = days * DAY - zone.getTotalSeconds();
    JsonTimes times = new JsonTimes(Settings.of(zone, List.of()));
    List<Attempt> rows =
        history.attempts().stream()
            .map(
                row ->
                    row.withCycle(new Cycle(row.cycle().second() + days * DAY, true))
                        .with(row.state(), row.start() + shift, row.end() + shift, NONE))
            .flatMap(row -> Stream.of(row.with(AttemptState.RUNNING, row.start(), NONE, NONE), row))
            .toList();
    events = rows.size();
    batches =
        IntStream.iterate(0, i -> i < events, i -> i + BATCH)
            .mapToObj(
                i ->
                    Json.text(
                        rows.subList(i, Math.min(events, i + BATCH)).stream()
                            .map(row -> AttemptJson.of(row, times))
                            .toList()))
            .toList();
  }

  /** Returns the seconds that the runs took. */
  double postTo(Served server) throws IOException, InterruptedException {
    server.send(
        "/api/v1/edges",
        Json.text(
            SourceGraph.of(history.graph()).edges().stream()
                .map(edge -> Map.of("upstream", edge.upstream(), "downstream", edge.downstream()))
                .toList()));
    long began = System.nanoTime();
    for (String batch : batches) {
      server.send("/api/v1/runs", batch);
    }
    return (System.nanoTime() - began) / 1e9;
  }
}
