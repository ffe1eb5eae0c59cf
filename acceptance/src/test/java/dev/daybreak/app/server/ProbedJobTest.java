package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.diagnosis.ExecutorAnalysis;
import dev.daybreak.core.diagnosis.ExecutorTotals;
import dev.daybreak.formats.json.Json;
import dev.daybreak.probe.Probe;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProbedJobTest extends OnBench {
  private static final String ENGINES =
      "engines: [{name: loader, type: probe, tasks: {load: export}}]\n";

  private JsonNode diagnosis() throws Exception {
    bench.server.step();
    return bench.api.get("diagnoses").at("/0/diagnoses/0");
  }

  @Test
  @SuppressWarnings("FutureReturnValueIgnored")
  void aHomeMadePipelineGetsTheSameDiagnosisAsFlink() throws Exception {
    bench.now = Instant.now().getEpochSecond() + 10;
    bench.start(Bench.REPORT + ENGINES);
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Probe probe =
        new Probe("loader")
            .pushTo(URI.create(bench.server.url()), Bench.TOKEN, Duration.ofMillis(200))) {
      BlockingQueue<Integer> read = probe.queue(new ArrayBlockingQueue<>(2), "read", "enrich");
      BlockingQueue<Integer> enriched =
          probe.queue(new ArrayBlockingQueue<>(2), "enrich", "archive");
      threads.submit(
          () -> {
            while (true) {
              read.put(1);
            }
          });
      threads.submit(
          () -> {
            while (true) {
              enriched.take();
            }
          });
      threads.submit(
          () -> {
            while (true) {
              enriched.put(read.take());
              Thread.sleep(20);
            }
          });
      while (!diagnosis()
          .path("verdict")
          .asText("unknown")
          .matches("bottleneck|skew|hung|starved|healthy")) {
        Thread.sleep(100);
      }
      assertThat(diagnosis().path("evidence").asText())
          .startsWith("enrich is the bottleneck")
          .contains("back-pressured");
      assertThat(diagnosis().path("vertices").findValuesAsText("name"))
          .containsExactly("read", "enrich", "archive");
      assertThat(probe.faults()).isZero();
    } finally {
      threads.shutdownNow();
    }
    assertThat(bench.api.send("GET", "/metrics", new byte[0]).body())
        .contains("daybreak_stage_busy_seconds_total{stage=\"ingest\"} ");
  }

  /** Two pushes, between which a hundred tasks started. */
  private void push(long created, double waitSeconds) throws Exception {
    Map<String, List<? extends Number>> figures =
        Map.of(
            "creationTime",
            List.of(1, created),
            "started",
            List.of(0, 100),
            "completed",
            List.of(0, 100),
            "totalStartLatency",
            List.of(0, waitSeconds * 100_000));
    bench.api.send(
        "POST",
        "/ws/v1/timeline/metrics",
        Json.text(
                Map.of(
                    "metrics",
                    figures.entrySet().stream()
                        .map(
                            one ->
                                Map.of(
                                    "metricname",
                                    "probe.executor." + one.getKey(),
                                    "appid",
                                    "loader",
                                    "instanceid",
                                    "export",
                                    "hostname",
                                    "h",
                                    "metrics",
                                    Map.of(
                                        (bench.now - 10) * 1000,
                                        one.getValue().get(0),
                                        bench.now * 1000,
                                        one.getValue().get(1))))
                        .toList()))
            .getBytes(UTF_8));
  }

  @Test
  void aQueueIsSetBesideItsUsualAndARestartOrSilenceIsNeverHealthy() throws Exception {
    bench.start(Bench.REPORT + ENGINES).withHistory();
    push(1, 0.2);
    assertThat(diagnosis().path("verdict").asText()).isEqualTo("healthy");
    bench.now = Bench.at("00:05");
    push(2, 0.2);
    assertThat(diagnosis().path("verdict").asText()).isEqualTo("unknown");
    bench.now = Bench.at("05:30");
    assertThat(diagnosis().isMissingNode()).isTrue();
    bench.api.commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    assertThat(bench.tonight().at("/diagnosis/evidence").asText())
        .contains("no probe named loader");
    push(1, 40);
    assertThat(diagnosis().path("evidence").asText())
        .contains("its work waits 40 s in the queue", "Usually its work waits 0.2 s.");
  }

  @Test
  void sustainedBackPressureIsABuiltInRuleThatNamesTheBottleneck() throws Exception {
    for (bench.start(Bench.REPORT + ENGINES); bench.now < Bench.at("00:07"); bench.pass(30)) {
      bench.api.send(
          "POST",
          "/ws/v1/timeline/metrics",
          Json.text(
                  Map.of(
                      "metrics",
                      Stream.of("read backPressuredTime", "write busyTime", "write recordsIn")
                          .map(one -> one.split(" ", -1))
                          .map(
                              one ->
                                  Map.of(
                                      "metricname",
                                      "probe.stage." + one[1],
                                      "appid",
                                      "loader",
                                      "instanceid",
                                      one[0],
                                      "hostname",
                                      "h",
                                      "metrics",
                                      Map.of(bench.now * 1000, bench.now * 1000)))
                          .toList()))
              .getBytes(UTF_8));
      bench.server.step();
      assertThat(hook.posts).hasSize(bench.now < Bench.at("00:05") + 30 ? 0 : 1);
    }
    assertThat(hook.posts.get(0).path("text").asText())
        .contains(
            "Rule back-pressure",
            "on loader has a mean of 1,000 over 5m",
            "write is the bottleneck");
  }

  /**
   * The clock is moved by reading the same probe again, and ageing its running tasks by a minute.
   */
  @Test
  @SuppressWarnings("FutureReturnValueIgnored")
  void whatIsBrokenOrCannotBeSeenIsNotHealthy() throws Exception {
    CountDownLatch release = new CountDownLatch(1);
    try (Probe probe = new Probe("loader")) {
      ExecutorService futures = probe.executor("futures", Executors.newSingleThreadExecutor());
      ExecutorService stuck = probe.executor("stuck", Executors.newFixedThreadPool(4));
      ExecutorService well = probe.executor("well", Executors.newSingleThreadExecutor());
      ScheduledExecutorService timer =
          probe.scheduledExecutor("timer", Executors.newScheduledThreadPool(1));
      Map<String, Map<String, Long>> before = probe.figures();
      IntStream.range(0, 3)
          .forEach(
              i -> {
                CompletableFuture.supplyAsync(() -> Integer.parseInt("x"), futures);
                stuck.submit(() -> release.await(1, TimeUnit.MINUTES));
              });
      for (ExecutorService executor : List.of(futures, stuck, well)) {
        executor.submit(() -> 1).get();
      }
      assertThatThrownBy(
              timer.scheduleAtFixedRate(() -> Objects.checkIndex(1, 1), 0, 1, TimeUnit.HOURS)::get)
          .isInstanceOf(ExecutionException.class);
      while (probe.figures().get("executor stuck").get("oldestRunningTime") == 0) {
        Thread.onSpinWait();
      }
      List<List<ExecutorTotals>> readings = new ArrayList<>();
      probe
          .figures()
          .forEach(
              (key, figures) -> {
                String[] words = key.split(" ", -1);
                figures.compute("oldestRunningTime", (same, age) -> age == 0 ? 0 : age + 60_000);
                readings.add(
                    List.of(
                        new ExecutorTotals(words[0], words[1], "h", 0, before.get(key)),
                        new ExecutorTotals(words[0], words[1], "h", 60_000, figures)));
              });
      release.countDown();
      List.of(futures, stuck, well, timer).forEach(ExecutorService::shutdown);
      assertThat(ExecutorAnalysis.diagnose(readings))
          .extracting(one -> one.subject() + " " + one.verdict())
          .containsExactly("futures UNKNOWN", "stuck HUNG", "timer FAILING", "well HEALTHY");
    }
  }

  @Test
  void aPageForATaskWithNoHistoryCarriesItsDiagnosis() throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines: [{name: report, tasks: [load], due: \"00:10\"}]\nengines: [{name: loader, type: probe, tasks: {load: export}}]\n");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "running", "00:00", "")));
    bench.runTo("00:11");
    assertThat(texts("page"))
        .singleElement()
        .asString()
        .contains("Inside export:", "no probe named loader");
  }
}
