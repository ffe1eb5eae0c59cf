package dev.daybreak.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A history folder that a test writes row by row. Times are in UTC. */
final class HistoryFolder {
  private final Path path;
  private final List<String> rows =
      new ArrayList<>(List.of("task,cycle,state,start,end,trigger,part"));
  private final List<String> edges = new ArrayList<>(List.of("upstream,downstream,offset"));
  private final List<String> tasks = new ArrayList<>(List.of("task,scheduled"));
  private String settings = "";

  HistoryFolder(Path path) {
    this.path = path;
  }

  static LocalDateTime at(String time) {
    return LocalDateTime.parse(time);
  }

  static Stream<LocalDateTime> every(Duration step, String first, String last) {
    return Stream.iterate(at(first), time -> !time.isAfter(at(last)), time -> time.plus(step));
  }

  HistoryFolder deadlines(String... entries) {
    settings = "timezone: UTC\ndeadlines:\n  - {" + String.join("}\n  - {", entries) + "}\n";
    return this;
  }

  HistoryFolder setting(String line) {
    settings += line + "\n";
    return this;
  }

  HistoryFolder edge(String upstream, String downstream) {
    edges.add(upstream + "," + downstream);
    return this;
  }

  HistoryFolder scheduled(String task, String schedule) {
    tasks.add(task + ",\"" + schedule + "\"");
    return this;
  }

  HistoryFolder row(Object... cells) {
    rows.add(Stream.of(cells).map(String::valueOf).collect(Collectors.joining(",")));
    return this;
  }

  HistoryFolder run(String task, Object cycle, String state, LocalDateTime start, long minutes) {
    return row(task, cycle, state, start, start.plusMinutes(minutes));
  }

  /** load and then publish, five minutes each, named for their firing. */
  HistoryFolder pipeline(LocalDateTime fires) {
    return run("load", fires + "Z", "success", fires, 5)
        .run("publish", fires + "Z", "success", fires.plusMinutes(5), 5);
  }

  Cli cli(String command, Object... options) throws IOException {
    Files.write(path.resolve("runs.csv"), rows);
    Files.write(path.resolve("edges.csv"), edges);
    Files.write(path.resolve("tasks.csv"), tasks);
    Files.writeString(path.resolve("daybreak.yaml"), settings);
    return Cli.run(Stream.concat(Stream.of(command, path), Stream.of(options)).toArray());
  }

  /** Each listed occurrence as its due and status. */
  List<String> statuses(String time) throws IOException {
    return forecasts(time)
        .valueStream()
        .map(one -> one.path("due").asText().substring(0, 16) + " " + one.path("status").asText())
        .toList();
  }

  JsonNode forecasts(String time) throws IOException {
    return cli("forecast", "--at", time, "--json").json();
  }

  List<JsonNode> events(String type, String from) throws IOException {
    Cli backtest = cli("backtest", "--from", from, "--events", path.resolve("events.jsonl"));
    assertThat(backtest.exit()).as(backtest.err()).isZero();
    return Cli.jsonLines(path.resolve("events.jsonl")).stream()
        .filter(event -> event.path("type").asText().matches(type))
        .toList();
  }

  /** The minute of each call. */
  List<String> calls(String from) throws IOException {
    return events("page", from).stream()
        .map(page -> page.path("at").asText().substring(0, 16))
        .toList();
  }
}
