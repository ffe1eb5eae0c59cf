package dev.daybreak.app.cli;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(
    name = "send-kept",
    description =
        "Sends the reports that run has kept, trying for up to a day. run starts this by itself. The token is DAYBREAK_TOKEN.")
final class SendKeptCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofDays(1);
  private static final long BETWEEN_TRIES_MILLIS = 2000;

  private final InstantSource clock;
  private final Map<String, String> environment;
  @CommandLine.Mixin private final ServerClient server;

  SendKeptCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    this.environment = environment;
    server = new ServerClient(environment);
  }

  /**
   * Uses two file locks, so that one process sends, a second waits to send whatever the first
   * leaves, and any others exit.
   */
  @Override
  public Integer call() throws IOException, InterruptedException {
    UnsentReports kept = new UnsentReports(server, environment);
    if (!Files.isDirectory(kept.folder())) {
      return 0;
    }
    Instant giveUp = clock.instant().plus(PATIENCE);
    try (FileChannel locks =
        FileChannel.open(
            kept.folder().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      FileLock waiting = locks.tryLock(1, 1, false);
      if (waiting == null) {
        return 0;
      }
      locks.lock(0, 1, false);
      waiting.release();
      while (!kept.send()) {
        if (clock.instant().isAfter(giveUp)) {
          return 1;
        }
        Thread.sleep(BETWEEN_TRIES_MILLIS);
      }
    }
    return 0;
  }
}
