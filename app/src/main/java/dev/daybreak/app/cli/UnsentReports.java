package dev.daybreak.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The run reports that a server could not accept, each kept in a file until it does. No file holds
 * a token.
 */
final class UnsentReports {
  private final ServerClient server;
  private final Map<String, String> environment;
  private final Path folder;

  UnsentReports(ServerClient server, Map<String, String> environment) {
    this.server = server;
    this.environment = environment;
    Path state =
        Path.of(
            environment.getOrDefault(
                "XDG_STATE_HOME",
                environment.getOrDefault("HOME", System.getProperty("user.home"))
                    + "/.local/state"));
    folder =
        state
            .resolve("daybreak")
            .resolve(UUID.nameUUIDFromBytes(server.url().getBytes(UTF_8)).toString());
  }

  Path folder() {
    return folder;
  }

  /**
   * Saves a report. File names sort by the run's start, because the server numbers attempts in
   * order of arrival.
   */
  void keep(Object report, Instant start) throws IOException {
    Files.createDirectories(folder);
    Path partial = Files.createTempFile(folder, start.toEpochMilli() + "-", ".partial");
    Files.writeString(
        partial, Json.text(report), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(partial, Path.of(partial + ".json"), StandardCopyOption.ATOMIC_MOVE);
  }

  private List<Path> files() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  /**
   * Sends the reports, oldest first, and returns whether all were sent. A refused one is kept,
   * since it may be accepted later, for example with a new token.
   */
  boolean send() throws IOException {
    boolean all = true;
    for (Path file : files()) {
      try {
        server.call("runs", Json.read(Files.readString(file), JsonNode.class));
        Files.deleteIfExists(file);
      } catch (ServerClient.Unavailable e) {
        return false;
      } catch (NoSuchFileException e) {
        // Another process has just sent it.
      } catch (BadInputException | UncheckedIOException e) {
        all = false;
      }
    }
    return all;
  }

  /** Starts a small background process to send them, so that the job's scheduler need not wait. */
  void sendLater() throws IOException {
    ProcessBuilder sender =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx48m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Daybreak.class.getName(),
            "send-kept");
    sender.environment().putAll(environment);
    sender.environment().put("DAYBREAK_URL", server.url());
    sender
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .getOutputStream()
        .close();
  }
}
