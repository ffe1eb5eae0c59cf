package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.engines.flink.Flink;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.ConnectionOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("flink")
@Timeout(180)
class RealFlinkTest extends OnBench {
  private static FlinkCluster flink;
  private static Cli diagnosed;

  @BeforeAll
  static void start() throws Exception {
    flink = new FlinkCluster();
    Flink warming = new Flink(URI.create(flink.url), ConnectionOptions.NONE, 4000);
    while (warming.look(System.nanoTime() / 1_000_000).stream()
        .anyMatch(one -> one.verdict() == Diagnosis.DiagnosisVerdict.UNKNOWN)) {
      Thread.sleep(500);
    }
    diagnosed = Cli.run("diagnose", "flink", flink.url, "--json");
  }

  @AfterAll
  static void stop() throws Exception {
    flink.stop();
  }

  private static JsonNode job(String name) throws IOException {
    return Json.items(diagnosed.json())
        .filter(one -> one.path("job").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void eachJobGetsItsVerdictVertexAndSubtask() throws Exception {
    JsonNode busiest =
        Json.items(job("key-skew").at("/vertices/1/subtasks"))
            .max(Comparator.comparingDouble(one -> one.path("records_in").asDouble()))
            .orElseThrow();
    assertThat(
            Json.items(diagnosed.json())
                .map(
                    one ->
                        Stream.of("job", "verdict", "vertex", "subtask")
                            .map(field -> one.path(field).asText())
                            .collect(Collectors.joining(" "))))
        .as(diagnosed.out())
        .containsExactly(
            "chained-healthy healthy null null",
            "chained-slow bottleneck Source: records -> Map -> Filter -> out: Writer null",
            "hang hung stuck 0",
            "healthy healthy null null",
            "key-skew skew per-key " + busiest.path("index"),
            "no-input starved null null",
            "slow-branch bottleneck slow null",
            "slow-middle bottleneck enrich null",
            "slow-sink bottleneck Sink: write null");
    assertThat(job("slow-middle").path("evidence").asText()).contains("back-pressured");
    assertThat(job("slow-middle").path("remedy").asText()).contains("Raise its parallelism from 2");
  }

  private void lookUntil(Callable<Boolean> done) throws Exception {
    for (bench.server.step(); !done.call(); bench.server.step()) {
      Thread.sleep(500);
      bench.pass(1);
    }
  }

  @Test
  void aSkewedJobPutsADeadlineAtRiskAndThePageNamesTheOperatorAndSubtask() throws Exception {
    bench.now = Bench.at("05:50");
    bench
        .start(
            Bench.REPORT
                + "maintenance: [{from: 2026-02-18 05:00, until: 2026-02-18 05:58}]\nengines: [{name: stream, type: flink, url: \""
                + flink.url
                + "\", tasks: {load: key-skew}}]\n")
        .withHistory();
    bench.api.commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    lookUntil(() -> bench.tonight().at("/diagnosis/verdict").asText().equals("skew"));
    assertThat(bench.tonight().path("status").asText()).isEqualTo("at_risk");
    Files.writeString(
        bench.config, Files.readString(bench.config).replaceFirst("maintenance.*\n", ""));
    lookUntil(() -> !hook.events("page").isEmpty());
    String blamed =
        "per-key is the bottleneck: subtask " + job("key-skew").path("subtask") + " of 4 gets";
    assertThat(hook.events("page"))
        .singleElement()
        .asString()
        .contains("load has been running for", blamed, "More parallelism will not help");
    assertThat(bench.api.post("commands", Map.of("text", "why report")).body()).contains(blamed);
  }

  @Test
  void aStreamIsDoneForACycleWhenItsWatermarkPassesIt() throws Exception {
    FlinkCluster.EVENT_TIME.set((Bench.at("00:00") - 600) * 1000);
    bench.now = Bench.at("00:02");
    bench
        .start(
            Bench.REPORT
                + "edges: [{upstream: orders, downstream: load}]\nengines: [{name: stream, type: flink, url: \""
                + flink.url
                + "\", streams: [{task: orders, job: healthy}, {task: chain, job: chained-healthy}, {task: gone, job: absent}]}]\n")
        .withHistory();
    lookUntil(() -> bench.api.states("orders").equals(List.of("running", "success")));
    assertThat(bench.api.post("commands", Map.of("text", "delay load")).body())
        .contains("It waits for orders (running)");
    assertThat(bench.api.states("gone")).containsOnly("failed");
    FlinkCluster.EVENT_TIME.set(Bench.at("00:00") * 1000);
    lookUntil(
        () ->
            bench.api.states("orders").equals(List.of("success", "success"))
                && bench.api.states("chain").equals(List.of("success", "success")));
    assertThat(bench.api.get("runs?task=orders").get(0).path("trigger").asText())
        .isEqualTo("scheduled");
  }
}
