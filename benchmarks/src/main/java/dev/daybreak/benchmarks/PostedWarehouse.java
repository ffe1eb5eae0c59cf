package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.formats.json.AttemptJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.store.Database;
import dev.daybreak.store.SqlRunStore;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceUpdate;
import dev.daybreak.watch.port.store.RunStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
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
  private final List<Attempt> ended;
  final int events;

  PostedWarehouse(int tasks) {
    history = Warehouse.history(tasks, NIGHTS + 1, ZoneOffset.UTC, 1);
    long days =
        LocalDate.now(zone).toEpochDay() - Warehouse.FIRST_NIGHT.plusDays(NIGHTS).toEpochDay();
    long shift = days * DAY - zone.getTotalSeconds();
    ended =
        history.attempts().stream()
            .map(
                row ->
                    row.withCycle(new Cycle(row.cycle().second() + days * DAY, true))
                        .with(row.state(), row.start() + shift, row.end() + shift, NONE))
            .toList();
    events = 2 * ended.size();
  }

  /**
   * Writes the graph and the runs straight into the store of a server that is not running, which is
   * far quicker.
   */
  void storeIn(Path data) throws IOException {
    try (Database database =
        Database.sqlite(Files.createDirectories(data).resolve("daybreak.db"), Database.RUNS)) {
      RunStore store =
          new SqlRunStore(database, text -> new Schedule.At(LocalTime.parse(text).toSecondOfDay()));
      long now = Instant.now().getEpochSecond();
      SourceGraph edges = SourceGraph.of(List.of(), SourceGraph.of(history.graph()).edges());
      store.save(SourceGraphs.API, SourceUpdate.of(edges), SourceGraph.EMPTY, edges, now);
      store.save(
          SourceGraphs.API,
          SourceUpdate.of(ended.stream().filter(row -> row.end() < now).toList()),
          SourceGraph.EMPTY,
          SourceGraph.EMPTY,
          now);
    }
  }

  /** Returns the seconds that the runs took. */
  double postTo(Served server) throws IOException, InterruptedException {
    server.send(
        "/api/v1/edges",
        Json.text(
            SourceGraph.of(history.graph()).edges().stream()
                .map(edge -> Map.of("upstream", edge.upstream(), "downstream", edge.downstream()))
                .toList()));
    JsonTimes times = new JsonTimes(Settings.of(zone, List.of()));
    List<AttemptJson> rows =
        ended.stream()
            .flatMap(row -> Stream.of(row.with(AttemptState.RUNNING, row.start(), NONE, NONE), row))
            .map(row -> AttemptJson.of(row, times))
            .toList();
    List<String> batches =
        IntStream.iterate(0, i -> i < events, i -> i + BATCH)
            .mapToObj(i -> Json.text(rows.subList(i, Math.min(events, i + BATCH))))
            .toList();
    long began = System.nanoTime();
    for (String batch : batches) {
      server.send("/api/v1/runs", batch);
    }
    return (System.nanoTime() - began) / 1e9;
  }
}
