package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.app.config.SettingsText;
import dev.daybreak.app.server.Server;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.ingest.Ingest;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * Takes one server of 100,000 tasks through thirty nights under a moved clock, on top of 35 nights
 * of history. Run it with -Xmx2g.
 */
public final class Soak implements InstantSource {
  private static final int TASKS = 100_000;
  private static final int HISTORY = 35;
  private static final int NIGHTS = 30;
  private static final int BATCH = 10_000;
  private static final List<Integer> HOURS_SCANNED = List.of(1, 2, 3, 5, 8, 23);

  /** Its nights take turns, since all 65 would not fit beside the server. */
  private final History pattern = Warehouse.history(TASKS, 3, ZoneOffset.UTC, 1);

  private final long firstDay = Warehouse.FIRST_NIGHT.toEpochDay();
  private volatile long now = (firstDay + HISTORY) * DAY;

  private Soak() {}

  public static void main(String[] arguments) throws IOException {
    ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("daybreak"))
        .setLevel(ch.qos.logback.classic.Level.ERROR);
    new Soak().run(Files.createTempDirectory("daybreak-benchmark"));
  }

  private void run(Path folder) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("config.yaml"),
            SettingsText.of("Simulated.", pattern.settings(), Map.of()) + "shadow: true\n");
    try (Server server = new Server(config, folder, 0, this, Map.of())) {
      Ingest ingest = server.backend().context().ingest();
      ingest.accept(SourceGraphs.API, SourceUpdate.of(SourceGraph.of(pattern.graph())));
      IntStream.range(0, HISTORY).forEach(night -> post(ingest, night, 0, Long.MAX_VALUE));
      for (int night = HISTORY; night < HISTORY + NIGHTS; night++) {
        long began = System.nanoTime();
        for (int hour : HOURS_SCANNED) {
          long before = now;
          now = (firstDay + night) * DAY + hour * HOUR;
          post(ingest, night, before, now);
          server.step();
        }
        double seconds = (System.nanoTime() - began) / 1e9;
        System.gc();
        System.out.printf(
            "Night %2d: %3.0f s, heap %,d MB, runs %,d MB, samples %,d MB, open incidents %d%n",
            night - HISTORY + 1,
            seconds,
            ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
            Files.size(folder.resolve("daybreak.db")) >> 20,
            Files.size(folder.resolve("metrics.db")) >> 20,
            server.backend().scanStatus().incidents());
      }
    }
    System.out.println("The data is in " + folder);
  }

  /** A night's rows that started or ended in a span, as they stand at its end. */
  private void post(Ingest ingest, int night, long from, long until) {
    long shift = (night - night % 3) * DAY;
    List<Attempt> rows =
        pattern.attempts().stream()
            .filter(
                row ->
                    row.cycle().second() == (firstDay + night % 3) * DAY
                        && row.end() + shift > from
                        && row.start() + shift <= until)
            .map(
                row ->
                    row.withCycle(new Cycle(row.cycle().second() + shift, true))
                        .with(
                            row.end() + shift <= until ? row.state() : AttemptState.RUNNING,
                            row.start() + shift,
                            row.end() + shift <= until ? row.end() + shift : NONE,
                            NONE))
            .toList();
    for (int first = 0; first < rows.size(); first += BATCH) {
      ingest.accept(
          SourceGraphs.API,
          SourceUpdate.of(rows.subList(first, Math.min(rows.size(), first + BATCH))));
    }
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochSecond(now);
  }
}
