package dev.daybreak.benchmarks;

import dev.daybreak.formats.json.Json;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Measures how much longer a failure takes to reach a webhook while a large server fits a new
 * model, or serves twenty people who load pages without a pause. The argument is the number of
 * tasks, 100,000 by default.
 */
public final class BusyServerBenchmark {
  private static final int READERS = 20;
  private static final int FAILURES = 40;
  private static final long PAUSE_MILLIS = 400;
  private static final List<String> PAGES =
      List.of(
          "/",
          "/deadline?name=subject1-daily",
          "/deadline?name=subject1-daily&task=core_1&takes=1h",
          "/task?name=core_1",
          "/incidents");

  private BusyServerBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    try (Served server = stored(arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000)) {
      server.restart();
      server.awaitRollUps();
      double[] unusedWarmUp = failures(server);
      System.out.println("Nothing else going on, " + Served.spread(failures(server)));
      duringRefit(
          server,
          "A refit for a new edge",
          "/api/v1/edges",
          Map.of("upstream", "added", "downstream", "core_1"));
      duringRefit(
          server,
          "A refit for a new task",
          "/api/v1/runs",
          Map.of(
              "task",
              "new",
              "cycle",
              LocalDate.now(ZoneOffset.UTC).toString(),
              "state",
              "running",
              "start",
              Instant.now().toString()));
      withReaders(server);
    }
  }

  private static Served stored(int tasks) throws IOException {
    PostedWarehouse warehouse = new PostedWarehouse(tasks);
    Served server = new Served(warehouse.zone, warehouse.history.settings().deadlines(), "4g");
    warehouse.storeIn(server.data);
    return server;
  }

  private static double failAfterPause(Served server) throws IOException, InterruptedException {
    Thread.sleep(PAUSE_MILLIS);
    return server.fail();
  }

  private static double[] failures(Served server) throws IOException, InterruptedException {
    double[] millis = new double[FAILURES];
    for (int i = 0; i < FAILURES; i++) {
      millis[i] = failAfterPause(server);
    }
    return millis;
  }

  /** The change adds a task, so the new model is in use once the count of tasks has grown. */
  private static void duringRefit(Served server, String title, String path, Object change)
      throws IOException, InterruptedException {
    long before = server.tasksInModel();
    long began = System.nanoTime();
    server.send(path, Json.text(List.of(change)));
    DoubleStream.Builder millis = DoubleStream.builder();
    do {
      millis.add(failAfterPause(server));
    } while (server.tasksInModel() == before);
    System.out.printf(
        "%s (%.0f s), %s%n",
        title, (System.nanoTime() - began) / 1e9, Served.spread(millis.build().toArray()));
  }

  private static void withReaders(Served server) throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    ExecutorService threads = Executors.newFixedThreadPool(READERS);
    List<Future<Integer>> readers =
        IntStream.range(0, READERS)
            .mapToObj(
                reader ->
                    threads.submit(
                        () -> {
                          int pages = 0;
                          for (; !done.get(); pages++) {
                            server.send(PAGES.get((reader + pages) % PAGES.size()), "");
                          }
                          return pages;
                        }))
            .toList();
    double[] millis = failures(server);
    done.set(true);
    int pages = 0;
    for (Future<Integer> reader : readers) {
      pages += reader.get();
    }
    threads.shutdown();
    System.out.printf("Twenty readers (%d pages), %s%n", pages, Served.spread(millis));
  }
}
