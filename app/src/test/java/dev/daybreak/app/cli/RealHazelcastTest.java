package dev.daybreak.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.engines.hazelcast.Hazelcast;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Outside;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class RealHazelcastTest {
  private final List<Process> members = new ArrayList<>();

  private BufferedReader start(int jmx, int port, int first) throws IOException {
    members.add(
        Outside.java(HazelcastMember.class, jmx, port, first)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start());
    BufferedReader said = members.get(members.size() - 1).inputReader(UTF_8);
    assertThat(said.readLine()).startsWith("up");
    return said;
  }

  @AfterEach
  void stop() {
    members.forEach(Process::destroyForcibly);
  }

  @Test
  void theFiguresOfAllThreeKindsMatchTheWorkAndAFullQueueIsDiagnosed() throws Exception {
    int[] ports = {Outside.freePort(), Outside.freePort(), Outside.freePort(), Outside.freePort()};
    List<String> addresses = List.of("127.0.0.1:" + ports[0], "127.0.0.1:" + ports[1]);
    BufferedReader first = start(ports[0], ports[2], ports[2]);
    start(ports[1], ports[3], ports[2]);
    members.get(0).outputWriter(UTF_8).append("work\n").flush();
    assertThat(first.readLine()).isEqualTo("done");

    Map<String, JsonNode> found =
        Json.items(
                Cli.run("diagnose", "hazelcast", addresses.get(0), addresses.get(1), "--json")
                    .json())
            .collect(Collectors.toMap(one -> one.path("executor").asText(), one -> one));
    assertThat(
            found.entrySet().stream()
                .map(one -> one.getKey() + " " + one.getValue().path("verdict").asText()))
        .containsExactlyInAnyOrder(
            "a,b=\"c\" healthy",
            "timer unknown",
            "overrun unknown",
            "cancel-hang hung",
            "three-stuck hung",
            "first-is-long unknown",
            "refusing full",
            "ledger healthy",
            "quiet unknown",
            "bounded full",
            "export backlog");
    Function<String, String> total =
        name ->
            Stream.of("pending", "started", "completed", "cancelled")
                .map(figure -> found.get(name).path("total").path(figure).asText("-"))
                .collect(Collectors.joining(" "));
    assertThat(Stream.of("a,b=\"c\"", "timer", "ledger", "bounded").map(total))
        .containsExactly("0 6 6 0", "2 2 2 0", "0 10 10 -", "2 1 0 0");
    assertThat(found.get("a,b=\"c\"").path("members").findValuesAsText("completed"))
        .containsExactlyInAnyOrder("4", "2");
    assertThat(found.get("ledger").at("/total/totalExecutionTime").asLong())
        .isGreaterThanOrEqualTo(1000);
    assertThat(found.get("refusing").path("evidence").asText()).matches(".*Waiting: [0-3]\\.");
    assertThat(found.get("overrun").path("evidence").asText()).contains("skips a periodic run");
    assertThat(found.get("timer").at("/total/mean_wait_seconds").isNull()).isTrue();
    assertThat(found.get("export").at("/total/mean_run_seconds").asDouble())
        .isGreaterThanOrEqualTo(0.4);
    assertThat(found.get("export").path("evidence").asText())
        .contains("its work waits", "should be gone in");

    try (Hazelcast cluster = new Hazelcast(addresses, "", "", 10_000)) {
      cluster.look(0);
      members.get(1).destroyForcibly().waitFor();
      assertThat(cluster.look(10_000))
          .extracting(Diagnosis::verdict)
          .contains(Diagnosis.DiagnosisVerdict.FULL)
          .doesNotContain(Diagnosis.DiagnosisVerdict.HEALTHY);
    }
  }
}
