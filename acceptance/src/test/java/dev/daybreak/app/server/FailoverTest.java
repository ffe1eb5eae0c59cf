package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes on one real PostgreSQL, while events pour in. */
@Timeout(300)
class FailoverTest {
  @TempDir Path folder;
  private final Hook hook = new Hook();
  private final Instant began = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final List<ServerProcess> servers = new CopyOnWriteArrayList<>();
  private final ExecutorService writers = Executors.newCachedThreadPool();
  private final AtomicInteger serial = new AtomicInteger();
  private int failures;

  @AfterEach
  void stop() {
    writers.shutdownNow();
    servers.forEach(ServerProcess::close);
    hook.close();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private ServerProcess serve() throws IOException {
    ServerProcess server =
        new ServerProcess(folder.resolve("config.yaml"), folder.resolve("data" + servers.size()));
    servers.add(server);
    writers.submit(
        () -> {
          while (!server.process.waitFor(100, TimeUnit.MILLISECONDS)) {
            List<Map<String, String>> parts = ServerProcess.parts(serial.getAndAdd(20), began);
            if (server.api.post("runs", parts).statusCode() == 200) {
              parts.forEach(row -> acknowledged.add(row.get("part")));
            }
          }
          return null;
        });
    return server;
  }

  private void fail(ServerProcess through) throws Exception {
    while (through.api.post("runs", ServerProcess.failure(failures, began)).statusCode() != 200) {
      Thread.onSpinWait();
    }
    failures++;
  }

  private void awaitPages(String after) throws InterruptedException {
    long since = System.nanoTime();
    try {
      hook.await(Duration.ofSeconds(90), () -> hook.events("page").size() >= failures);
    } catch (AssertionError e) {
      throw new AssertionError(
          "A page is missing after "
              + after
              + ". The servers logged "
              + servers.stream().map(server -> server.log).toList(),
          e);
    }
    System.out.printf(
        "Every page had come %.1f s after %s%n", (System.nanoTime() - since) / 1e9, after);
  }

  private static boolean leads(ServerProcess server) throws Exception {
    return server.api.get("health").path("leader").asBoolean();
  }

  @Test
  void killingOrFreezingTheLeaderOrRestartingPostgresLosesNoEventAndNoPage() throws Exception {
    Files.writeString(
        folder.resolve("config.yaml"),
        hook.yaml()
            + "database: "
            + Postgres.get().database()
            + "\n"
            + ServerProcess.reports(8, began));
    ServerProcess first = serve();
    ServerProcess second = serve();
    assertThat(List.of(leads(first), leads(second))).containsExactly(true, false);
    fail(second);
    awaitPages("a failure was posted to the follower");

    fail(first);
    first.signal("STOP");
    long frozenAt = System.nanoTime();
    fail(second);
    awaitPages(
        "that, which took " + (System.nanoTime() - frozenAt) / 1_000_000 + " ms from the freeze");
    first.signal("CONT");
    fail(first);
    awaitPages("the old leader thawed");
    assertThat(leads(second)).isTrue();

    fail(second);
    second.close();
    fail(first);
    awaitPages("the leader was killed");

    ServerProcess third = serve();
    fail(third);
    Postgres.get().stop();
    try {
      assertThat(third.api.post("runs", ServerProcess.failure(7, began)))
          .satisfies(
              reply ->
                  assertThat(reply.statusCode() + reply.body())
                      .startsWith("503")
                      .contains("cannot be reached"));
    } finally {
      Postgres.get().start();
    }
    fail(third);
    awaitPages("PostgreSQL was back");

    Set<String> owed = Set.copyOf(acknowledged);
    assertThat(owed).hasSizeGreaterThan(500);
    assertThat(third.storedParts().containsAll(owed)).isTrue();
    assertThat(hook.events("page"))
        .extracting(page -> page.path("culprit").asText())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, failures).mapToObj(i -> "report" + i).toList());
    assertThat(first.api.get("incidents")).hasSize(failures).isEqualTo(third.api.get("incidents"));
  }
}
