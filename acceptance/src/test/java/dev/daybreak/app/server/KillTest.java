package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A real process, killed with SIGKILL at random moments while events pour in, or left without room.
 */
@Timeout(400)
class KillTest {
  private static final int KILLS = 20;
  private static final int WRITERS = 2;

  @TempDir Path folder;
  private final Hook hook = new Hook();
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger serial = new AtomicInteger();
  private final Instant began = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private ServerProcess server;

  @AfterEach
  void stop() {
    Optional.ofNullable(server).ifPresent(ServerProcess::close);
    hook.close();
  }

  private Client serve() throws IOException {
    server =
        new ServerProcess(
            Files.writeString(
                folder.resolve("config.yaml"), hook.yaml() + ServerProcess.reports(KILLS, began)),
            folder.resolve("data"));
    return server.api;
  }

  private HttpResponse<String> post(Client api) throws IOException, InterruptedException {
    List<Map<String, String>> parts = ServerProcess.parts(serial.getAndAdd(20), began);
    HttpResponse<String> reply = api.post("runs", parts);
    parts.stream()
        .filter(any -> reply.statusCode() == 200)
        .forEach(row -> acknowledged.add(row.get("part")));
    return reply;
  }

  private Void flood(Client api, Semaphore batches) throws InterruptedException {
    try {
      while (true) {
        assertThat(post(api).statusCode()).isEqualTo(200);
        batches.release();
      }
    } catch (IOException killed) {
      return null;
    }
  }

  @Test
  void nothingAcknowledgedIsLostAndEachIncidentPagesOnce() throws Exception {
    Random random = new Random(1);
    ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
    for (int round = 0; round < KILLS; round++) {
      Client api = serve();
      Semaphore batches = new Semaphore(0);
      List<Future<Void>> floods =
          Stream.generate(() -> writers.submit(() -> flood(api, batches))).limit(WRITERS).toList();
      api.commit("runs", ServerProcess.failure(round, began));
      batches.drainPermits();
      batches.acquire(random.nextInt(40));
      server.close();
      for (Future<Void> flood : floods) {
        flood.get();
      }
    }
    writers.shutdown();
    Client api = serve();
    hook.await(Duration.ofSeconds(60), () -> hook.events("page").size() >= KILLS);
    assertThat(acknowledged).hasSizeGreaterThan(1000);
    assertThat(server.storedParts().containsAll(acknowledged)).isTrue();
    assertThat(hook.events("page"))
        .extracting(page -> page.path("culprit").asText())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, KILLS).mapToObj(i -> "report" + i).toList());
    assertThat(
            api.get("events").findValuesAsText("incident").stream()
                .filter(id -> id.matches("\\d.*"))
                .distinct())
        .hasSize(KILLS);
    assertThat(Cli.run("import", Cli.EXAMPLE, "--data", folder.resolve("data")).err())
        .contains("a server is using this data folder");
  }

  /** A limit on the size of its files stands in for the disk, since that needs no privilege. */
  @Test
  void withNoRoomItSaysSoDamagesNothingAndGoesOnOnceThereIsSome() throws Exception {
    Path limit = Outside.program("prlimit");
    Client api = serve();
    hook.status = 500;
    api.commit("runs", ServerProcess.failure(0, began));
    while (!api.get("events").toString().contains("HTTP 500")) {
      post(api);
    }
    Outside.output(limit, "--pid", server.process.pid(), "--fsize=1000:");
    assertThat(post(api))
        .satisfies(
            reply ->
                assertThat(reply.statusCode() + reply.body())
                    .startsWith("503")
                    .contains("disk is full"));
    byte[] sample =
        ("{\"metrics\":[{\"metricname\":\"m\",\"metrics\":{\"" + began.toEpochMilli() + "\":1}}]}")
            .getBytes(UTF_8);
    assertThat(api.send("POST", "/ws/v1/timeline/metrics", sample).body()).contains("disk is full");
    assertThat(api.get("deadlines")).isNotEmpty();

    Outside.output(limit, "--pid", server.process.pid(), "--fsize=unlimited:");
    hook.status = 200;
    assertThat(
            List.of(
                post(api).statusCode(),
                api.send("POST", "/ws/v1/timeline/metrics", sample).statusCode()))
        .containsOnly(200);
    api.commit("runs", ServerProcess.failure(1, began));
    hook.await(Duration.ofSeconds(60), () -> hook.events("page").size() == 2);
    assertThat(server.storedParts()).isEqualTo(acknowledged);
    for (String file : List.of("daybreak.db", "metrics.db")) {
      try (Connection database =
              DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("data").resolve(file));
          Statement statement = database.createStatement();
          ResultSet check = statement.executeQuery("PRAGMA integrity_check")) {
        assertThat(check.getString(1)).isEqualTo("ok");
      }
    }
  }
}
