package dev.daybreak.app.demo;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.app.config.Fixtures;
import dev.daybreak.app.config.Keyed;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.app.config.SettingsText;
import dev.daybreak.app.server.Server;
import dev.daybreak.core.diagnosis.BackPressure;
import dev.daybreak.core.diagnosis.Engine;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.source.Memory;
import dev.daybreak.simulation.DemoNight;
import dev.daybreak.sources.polling.Rest;
import dev.daybreak.watch.Loop;
import dev.daybreak.watch.command.Approvals;
import dev.daybreak.watch.diagnosis.Diagnoses;
import dev.daybreak.watch.scan.Hold;
import dev.daybreak.web.page.ChatPane;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A server over a simulated night, in a folder that goes when it does. */
public final class Demo implements AutoCloseable {
  private static final String HOLD = "demo01";
  private static final String JOB = "enrich-orders";

  public final String link;
  private final Path folder;
  private final Server server;
  private final Loop check;

  public Demo(int port, String token) throws IOException, InterruptedException {
    DemoNight night = new DemoNight();
    DemoScheduler scheduler = new DemoScheduler(night);
    DemoClock clock = new DemoClock();
    Engine flink = now -> List.of(BackPressure.diagnose(JOB, night.streamJob(now / 1000), 0));
    folder = Files.createTempDirectory("daybreak-demo");
    try {
      Path config =
          Files.writeString(
              folder.resolve("daybreak.yaml"),
              SettingsText.of(
                  "Simulated.", Settings.of(DemoNight.ZONE, night.deadlines), Map.of()));
      server =
          new Server(
              config,
              folder.resolve("data"),
              port,
              clock,
              Map.of("DAYBREAK_TOKEN", token),
              new Fixtures(
                  Map.of(
                      "simulated scheduler",
                      new Keyed<>("", new ServerFile.Polled(() -> scheduler, 10, 10 * MINUTE))),
                  Map.of("simulated scheduler", scheduler),
                  Map.of("simulated Flink", new Keyed<>("", metrics -> flink)),
                  Map.of(night.skewed, new Diagnoses.Tie("simulated Flink", JOB)),
                  new ChatPane(),
                  DemoClock.SPEED));
    } catch (RuntimeException e) {
      delete(folder);
      throw e;
    }
    server
        .backend()
        .intake()
        .accept("simulated scheduler", scheduler.poll(Memory.BLANK, DemoNight.START));
    server.start();
    while (server.backend().scanner().health().at() == NONE
        || !server.backend().scanner().health().outages().isEmpty()) {
      Thread.sleep(20);
    }
    Approvals approvals = server.backend().commands().approvals();
    approvals.open(
        new Approvals.Request(
            HOLD,
            "revenue-check",
            night.held,
            night.cycle(),
            "Revenue is 1.21 million, which is 38% below the mean of the last four Mondays.",
            false,
            Hold.LONGEST_OPEN));
    check =
        new Loop(
                "simulated check",
                server.backend().probe().stage("simulated check"),
                () -> {
                  Optional.ofNullable(approvals.find(HOLD))
                      .filter(hold -> hold.stage() == Hold.Stage.APPROVED)
                      .ifPresent(hold -> scheduler.approve(clock.instant().getEpochSecond()));
                  return 500;
                })
            .start();
    clock.go();
    link = server.url() + "/login?token=" + Rest.encode(token);
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    check.close();
    server.close();
    delete(folder);
  }
}
