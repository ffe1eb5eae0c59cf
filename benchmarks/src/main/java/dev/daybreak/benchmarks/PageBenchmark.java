package dev.daybreak.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.history.History;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.formats.json.Json;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Times each page of a real server at two sizes, and how soon the demo is up. */
public final class PageBenchmark {
  private static final int ROUNDS = 20;
  private static final int MANY_DEADLINES = 200;

  private PageBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    long began = System.nanoTime();
    Process demo = new ProcessBuilder("./daybreak", "demo").start();
    requireNonNull(demo.inputReader(UTF_8).readLine());
    System.out.printf("The demo was up in %.1f s%n", (System.nanoTime() - began) / 1e9);
    demo.destroy();
    demo.waitFor();
    for (int tasks : new int[] {2300, 23_000}) {
      PostedWarehouse warehouse = new PostedWarehouse(tasks);
      pages(warehouse, warehouse.history.settings().deadlines());
    }
    PostedWarehouse warehouse = new PostedWarehouse(2300);
    pages(warehouse, manyDeadlines(warehouse.history));
  }

  /** The warehouse's own deadlines, and more on the tasks before them, all at the same times. */
  private static List<Deadline> manyDeadlines(History history) {
    List<Deadline> own = history.settings().deadlines();
    Graph graph = history.graph();
    return IntStream.range(0, MANY_DEADLINES)
        .mapToObj(
            i ->
                i < own.size()
                    ? own.get(i)
                    : Deadline.of(
                        "report-" + i,
                        graph.task(graph.size() - 1 - 5 * i).name(),
                        own.get(i % own.size()).timing(),
                        history.settings().zone()))
        .toList();
  }

  private static void pages(PostedWarehouse warehouse, List<Deadline> deadlines)
      throws IOException, InterruptedException {
    try (Served server = new Served(warehouse.zone, deadlines, "1g")) {
      server.restart();
      warehouse.postTo(server);
      server.restart();
      server.fail();
      server.awaitRollUps();
      String incident =
          Json.MAPPER.readTree(server.send("/api/v1/incidents", "")).at("/0/incident").asText();
      System.out.printf(
          "%,d tasks, %d deadlines%n", warehouse.history.graph().size(), deadlines.size());
      for (String page :
          List.of(
              "/",
              "/deadline?name=subject1-daily",
              "/deadline?name=subject1-daily&task=core_1&takes=1h",
              "/deadline?name=subject1-daily&date=" + LocalDate.now(warehouse.zone).minusDays(9),
              "/task?name=core_1",
              "/incidents",
              "/incident?id=" + incident,
              "/reports",
              "/advice",
              "/scorecard",
              "/search?q=core",
              "/series?metric=task.duration&host=core_1&from=30d",
              "/health")) {
        double[] millis = new double[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
          long began = System.nanoTime();
          server.send(page, "");
          millis[i] = (System.nanoTime() - began) / 1e6;
        }
        System.out.println("  " + page + ", " + Served.spread(millis));
      }
    }
  }
}
