package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A real server in a process of its own. Its log is kept in memory, where a full disk cannot reach
 * it.
 */
final class ServerProcess implements AutoCloseable {
  final Process process;
  final Client api;
  final List<String> log = new CopyOnWriteArrayList<>();

  ServerProcess(Path config, Path data) throws IOException {
    process =
        Cli.process(
                Map.of("DAYBREAK_TOKEN", Bench.TOKEN),
                "serve",
                "--config",
                config,
                "--data",
                data,
                "--port",
                0)
            .start();
    Thread reader =
        new Thread(
            () -> {
              try {
                process.errorReader(UTF_8).lines().forEach(log::add);
              } catch (UncheckedIOException e) {
                log.add("The log ends: " + e);
              }
            });
    reader.setDaemon(true);
    reader.start();
    String line = process.inputReader(UTF_8).readLine();
    assertThat(line).as("%s", log).startsWith("Listening on ");
    api = new Client(line.split(" ", -1)[2], Bench.TOKEN);
  }

  /** A deadline due in an hour on each of the tasks report0, report1 and so on. */
  static String reports(int count, Instant now) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                " - {name: r%1$d, tasks: [report%1$d], days_after: 0, due: \"%2$s\"}\n"
                    .formatted(i, LocalTime.ofInstant(now.plusSeconds(3600), ZoneOffset.UTC)))
        .collect(Collectors.joining("", "timezone: UTC\ndeadlines:\n", ""));
  }

  /** Each failed a quarter of an hour before the next, so that no two share an incident. */
  static List<Map<String, Object>> failure(int report, Instant now) {
    Instant end = now.minusSeconds(900L * report + 60);
    return List.of(
        Map.of(
            "task",
            "report" + report,
            "cycle",
            LocalDate.ofInstant(now.plusSeconds(3600), ZoneOffset.UTC).toString(),
            "state",
            "failed",
            "start",
            end.minusSeconds(60).toString(),
            "end",
            end.toString()));
  }

  /** Twenty new parts of the task load, named from a number on. */
  static List<Map<String, String>> parts(int first, Instant now) {
    return IntStream.range(first, first + 20)
        .mapToObj(
            part ->
                Map.of(
                    "task",
                    "load",
                    "cycle",
                    now.minusSeconds(part / 50).toString(),
                    "part",
                    "p" + part,
                    "state",
                    "running",
                    "start",
                    now.toString()))
        .toList();
  }

  Set<String> storedParts() throws IOException, InterruptedException {
    return new HashSet<>(api.get("runs?task=load&limit=100000").findValuesAsText("part"));
  }

  void signal(String name) throws IOException, InterruptedException {
    Outside.output("bash", "-c", "kill -" + name + " " + process.pid());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
