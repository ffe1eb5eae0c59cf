package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.config.DemoParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A server under a clock that the test moves, with a webhook. It takes a step only when told to.
 */
final class Bench implements InstantSource, AutoCloseable {
  static final String TOKEN = "the-first-token";
  static final String REPORT =
      "timezone: UTC\ndeadlines: [{name: report, tasks: [publish], due: \"06:00\"}]\n";

  final Hook hook = new Hook();
  final Path config;
  final Path data;
  final Map<String, String> environment = new HashMap<>(Map.of("DAYBREAK_TOKEN", TOKEN));
  volatile long now = Instant.parse("2026-02-18T00:00:00Z").getEpochSecond();
  int port;
  DemoParts parts = DemoParts.NONE;
  Server server;
  Client api;

  Bench(Path folder) {
    config = folder.resolve("config.yaml");
    data = folder.resolve("data");
  }

  Bench start(String yaml) throws IOException {
    Files.writeString(config, yaml + hook.yaml());
    return restart();
  }

  Bench restart() {
    stop();
    server = new Server(config, data, port, this, environment, parts);
    api = new Client(server.url(), TOKEN);
    return this;
  }

  void stop() {
    if (server != null) {
      server.close();
    }
    server = null;
  }

  synchronized void pass(long seconds) {
    now += seconds;
  }

  static long at(String time) {
    return Instant.parse("2026-02-18T" + time + ":00Z").getEpochSecond();
  }

  /** Steps once a minute up to a time on 18 February. */
  void runTo(String time) {
    for (server.step(); now < at(time); server.step()) {
      now = Math.min(at(time), now + MINUTE);
    }
  }

  static Map<String, Object> row(String task, int daysAgo, String state, String start, String end) {
    UnaryOperator<String> time =
        clock -> clock.isEmpty() ? "" : Instant.ofEpochSecond(at(clock) - daysAgo * DAY).toString();
    return Map.of(
        "task",
        task,
        "cycle",
        LocalDate.of(2026, 2, 18).minusDays(daysAgo).toString(),
        "state",
        state,
        "start",
        time.apply(start),
        "end",
        time.apply(end));
  }

  /** Ten nights on which load ran from 01:00 to 01:40 and publish until 01:45. */
  Bench withHistory() throws IOException, InterruptedException {
    api.commit("edges", "[{\"upstream\":\"load\",\"downstream\":\"publish\"}]");
    api.commit(
        "runs",
        IntStream.rangeClosed(1, 10)
            .boxed()
            .flatMap(
                ago ->
                    Stream.of(
                        row("load", ago, "success", "01:00", "01:40"),
                        row("publish", ago, "success", "01:40", "01:45")))
            .toList());
    return this;
  }

  JsonNode tonight() throws IOException, InterruptedException {
    JsonNode all = api.get("deadlines");
    return all.get(all.size() - 1);
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochSecond(now);
  }

  @Override
  public void close() {
    stop();
    hook.close();
  }
}
