package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class HoldTest extends OnCall {
  @BeforeEach
  void reachTheCheck() throws Exception {
    bench.port = Outside.freePort();
    start(UnaryOperator.identity());
    vendors.set("load", 1, "success", "01:00", "01:40");
    vendors.set("check", 1, "running", "01:40", "");
    bench.runTo("01:44");
  }

  private String hold() throws Exception {
    return bench.api.get("holds").get(0).path("id").asText();
  }

  @Test
  void aHoldEndsWhenItsGateGivesUpAndTheFailureAfterItCallsTheEngineer() throws Exception {
    CompletableFuture<Cli> gate = gate("--timeout", "30m");
    bench.runTo("02:20");
    assertThat(gate.get().exit()).isEqualTo(3);
    assertThat(bench.api.get("holds")).isEmpty();
    vendors.set("check", 1, "failed", "01:40", "02:20");
    bench.runTo("03:25");
    assertThat(rung()).startsWith(PRIMARY_PHONE);
  }

  @Test
  void aHoldEndsAtItsTimeAlsoIfItsGateHasDied() throws Exception {
    bench.api.commit(
        "holds",
        Map.of("name", "revenue", "task", "etl.check", "cycle", "2026-02-18", "wait_seconds", 600));
    bench.pass(599);
    bench.server.step();
    assertThat(bench.api.get("holds")).hasSize(1);
    bench.pass(1);
    bench.server.step();
    assertThat(bench.api.get("holds")).isEmpty();
  }

  @Test
  void approversAreCalledBeforeActByAndTheEngineerOnlyIfTheyDoNotAnswer() throws Exception {
    bench.api.commit(
        "holds", Map.of("name", "revenue", "task", "etl.check", "cycle", "2026-02-18"));
    bench.runTo("03:25");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("held");
    assertThat(hook.posts.toString()).doesNotContain("failed");
    assertThat(vendors.textsTo("controller"))
        .last()
        .asString()
        .contains("PAGE", "is held until revenue is approved");
    assertThat(rung()).isEmpty();
    bench.runTo("03:35");
    assertThat(rung()).startsWith(PRIMARY_PHONE);
  }

  @Test
  void theWaitSurvivesARestartAndARejectionExitsOneAndCallsTheEngineer() throws Exception {
    CompletableFuture<Cli> gate = gate();
    bench.restart().runTo("03:22");
    assertThat(say("backup", "approve " + hold())).contains("role approver");
    assertThat(say("controller", "reject revenue")).contains("Send \"approve");
    String id = hold();
    say("controller", "reject " + id);
    assertThat(gate.get().exit()).isEqualTo(1);
    assertThat(say("controller", "approve " + id)).contains("Nothing was changed");
    vendors.set("check", 1, "failed", "01:40", "03:22");
    bench.runTo("03:24");
    assertThat(rung()).containsExactly(PRIMARY_PHONE);
  }

  @Test
  void aHoldLapsesWithItsAttempt() throws Exception {
    CompletableFuture<Cli> gate = gate();
    String id = hold();
    vendors.set("check", 2, "running", "01:50", "");
    bench.runTo("01:51");
    assertThat(say("controller", "approve " + id)).contains("has ended without a decision");
    assertThat(gate.get().exit()).isEqualTo(3);
  }

  @Test
  void anErrorIsNeverAnApproval() throws Exception {
    Map<String, String> environment =
        Map.of("DAYBREAK_TOKEN", "wrong", "DAYBREAK_URL", bench.server.url());
    assertThat(
            Cli.runWith(
                    bench,
                    environment,
                    "gate",
                    "a",
                    "--task",
                    "etl.check",
                    "--cycle",
                    "2026-02-18",
                    "--summary",
                    "s")
                .exit())
        .isEqualTo(2);
    bench.stop();
    assertThat(
            Cli.runWith(
                    bench,
                    environment,
                    "gate",
                    "a",
                    "--task",
                    "etl.check",
                    "--cycle",
                    "2026-02-18",
                    "--summary",
                    "s",
                    "--timeout",
                    "0")
                .exit())
        .isEqualTo(3);
  }

  @Test
  void anApprovalRerunsWhatTheCheckStoppedAndIsNoFailureInTheRecord() throws Exception {
    assertThat(gate("--stops-tasks").get().exit()).isEqualTo(3);
    vendors.set("check", 1, "success", "01:40", "01:45");
    vendors.set("publish", 1, "failed", "01:45", "01:45");
    bench.runTo("04:10");
    assertThat(hook.posts.toString()).doesNotContain("failed");
    assertThat(say("controller", "approve " + hold())).contains("Going on with etl.publish");
    assertThat(vendors.steered)
        .singleElement()
        .asString()
        .contains("clearTaskInstances", "[\"publish\"]");
    vendors.set("publish", 2, "success", "04:10", "04:15");
    bench.runTo("04:20");
    assertThat(say("controller", "blame 1"))
        .contains("0 of 1 reports", "- etl.check: late 1 of 1 times, failures 0; approval 15m");
  }

  @Test
  void aHoldOnARunThatHasEndedHoldsTheNextAndARejectionIsNotGreen() throws Exception {
    Map<String, String> hold =
        new HashMap<>(
            Map.of("name", "rows", "task", "etl.load", "cycle", "2026-02-17", "summary", "s"));
    assertThat(bench.api.post("holds", hold).body()).contains("\"deadlines\":[]");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("on_track");
    hold.putAll(Map.of("cycle", "2026-02-18", "id", "second"));
    assertThat(bench.api.post("holds", hold).body()).contains("\"deadlines\":[\"ledger\"]");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("held");
    say("controller", "reject second");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("at_risk");
    assertThat(bench.tonight().path("reason").asText()).contains("controller rejected rows");
  }
}
