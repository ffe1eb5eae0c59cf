package dev.daybreak.benchmarks;

import dev.daybreak.core.time.Times;
import dev.daybreak.simulation.DbtProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Random;

/**
 * Times {@code init --dbt} in a 512 MB heap, on 30 builds of 2,000 simulated models with two tests
 * each.
 */
public final class DbtBenchmark {
  private DbtBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    DbtProject project = new DbtProject(3000);
    Random random = new Random(1);
    for (int model = 0; model < 2000; model++) {
      String id = "model.shop.m" + model;
      project.node(
          id,
          "team" + model % 20,
          1 + random.nextInt(4),
          model < 100
              ? new String[0]
              : random
                  .ints(3, 0, model)
                  .mapToObj(other -> "model.shop.m" + other)
                  .toArray(String[]::new));
      project
          .node("test.shop.unique_m" + model, "", 1, id)
          .node("test.shop.not_null_m" + model, "", 0, id);
      if (model % 100 == 99) {
        project.exposure("dashboard" + model / 100, id);
      }
    }
    Path folder = Files.createTempDirectory("daybreak-benchmark");
    for (int day = 0; day < 30; day++) {
      project.build(
          folder.resolve("builds/" + day),
          (Times.day(Instant.now().getEpochSecond()) - 30 + day) * Times.DAY + Times.HOUR,
          Map.of());
    }
    ProcessBuilder init =
        new ProcessBuilder(
                "./daybreak",
                "init",
                folder.resolve("history").toString(),
                "--dbt",
                folder.resolve("builds").toString())
            .inheritIO();
    init.environment().put("JAVA_OPTS", "-Xmx512m");
    long began = System.nanoTime();
    int exit = init.start().waitFor();
    System.out.printf(
        "Exit %d after %.1f s, with %d MB in each manifest. The files are in %s%n",
        exit,
        (System.nanoTime() - began) / 1e9,
        Files.size(folder.resolve("builds/0/manifest.json")) >> 20,
        folder);
  }
}
