package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.channels.twilio.Twilio;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A night run from a phone. */
@Timeout(120)
class PhoneTest extends OnCall {
  @Test
  void theWholeStory() throws Exception {
    startAndFail(UnaryOperator.identity());
    assertThat(vendors.textsTo("author").get(0))
        .contains("etl.load 于 01:01 失败", "负责人：finance", "日志：http://127.0.0.1");
    assertThat(vendors.textsTo("primary"))
        .singleElement()
        .asString()
        .contains(
            "PAGE",
            "ledger will be late: due 04:00, now expected",
            "etl.load failed",
            "Owner: finance",
            "Retry it by 03:");

    bench.restart().runTo("02:51");
    assertThat(rung()).containsExactly(PRIMARY_PHONE, PRIMARY_PHONE, BACKUP_PHONE);
    assertThat(say("backup", "delay publ"))
        .contains("etl.publish", "later than its usual 01:50", "It waits for etl.load (failed)");
    String offer = say("backup", vendors.button("backup", 1));
    assertThat(offer).contains("Retry etl.load, cycle 2026-02-18T01:00:00+00:00?");
    assertThat(vendors.steered).isEmpty();
    say("backup", code(offer));
    assertThat(vendors.steered)
        .singleElement()
        .asString()
        .contains(
            "Bearer steerer POST /api/v2/dags/etl/clearTaskInstances",
            Vendors.RUN,
            "[\"load\"]",
            "\"dry_run\":false");

    vendors.set("load", 2, "success", "02:51", "03:00");
    vendors.set("check", 1, "running", "03:00", "");
    bench.runTo("03:05");
    CompletableFuture<Cli> gate = gate();
    bench.runTo("03:20");
    assertThat(bench.tonight().path("status").asText()).isEqualTo("held");
    assertThat(vendors.textsTo("controller").get(0))
        .contains(
            "revenue fell by 40%",
            "etl.check, cycle 2026-02-18T01:00:00+00:00", "ledger (due 04:00)");
    assertThat(say("controller", vendors.button("controller", 0)))
        .startsWith("controller approved revenue");
    assertThat(gate.get().exit()).isZero();

    vendors.set("check", 1, "success", "03:00", "03:20");
    vendors.set("publish", 1, "success", "03:20", "03:25");
    bench.runTo("05:01");
    assertThat(rung()).hasSize(3);
    assertThat(hook.events("resolved"))
        .extracting(event -> event.path("text").asText())
        .contains("Resolved. ledger landed at 03:25.");
    assertThat(hook.events("notice"))
        .last()
        .satisfies(
            roll ->
                assertThat(roll.path("text").asText())
                    .endsWith(
                        "1 of 1 reports in order.\nledger: checked done 03:20, published done 03:25"));
    assertThat(bench.api.get("audit"))
        .extracting(
            line ->
                line.path("who").asText()
                    + " "
                    + line.path("what").asText().split(" ", -1)[0]
                    + " "
                    + line.path("outcome").asText())
        .containsExactly(
            "backup retry done",
            "backup ack done",
            "controller approve done",
            "controller ack done");
  }

  @Test
  void aWrongSignatureAStaleOrRepeatedCallbackAStrangerAndAMissingRoleChangeNothing()
      throws Exception {
    startAndFail(UnaryOperator.identity());
    assertThat(weCom("primary", "ack", "1", bench.now, "wrong")).isEqualTo(401);
    assertThat(weCom("primary", "ack", "2", bench.now - 301, "token")).isEqualTo(401);
    assertThat(say("stranger", "ack")).contains("does not know you").doesNotContain("etl");
    assertThat(say("author", "ack")).contains("responder");
    assertThat(say("primary", "retry load")).contains("role operator");
    String confirmation = code(say("backup", "retry load"));
    assertThat(say("primary", confirmation)).contains("role operator");
    assertThat(bench.api.get("incidents").get(0).path("acknowledged_by").isNull()).isTrue();
    assertThat(vendors.steered).isEmpty();

    vendors.replies.clear();
    for (int repeat = 0; repeat < 3; repeat++) {
      weCom("backup", confirmation, "same", bench.now, "token");
    }
    while (!vendors.replies.take().toString().contains("asked by backup")) {
      Thread.onSpinWait();
    }
    assertThat(say("backup", confirmation)).contains("already confirmed by backup");
    assertThat(say("backup", "retry ledger")).contains("Retry etl.load, cycle 2026-02-18T01:00");
    assertThat(bench.api.get("events").findValuesAsText("text"))
        .contains("Retry: etl.load, asked by backup.");
    assertThat(say("backup", code(say("backup", "retry load"))))
        .contains("already confirmed by backup");
    assertThat(vendors.steered).hasSize(1);
    assertThat(
            outside()
                .send(
                    "GET",
                    "/api/v1/deadlines",
                    new byte[0],
                    "Authorization",
                    "Bearer " + Bench.TOKEN)
                .statusCode())
        .isEqualTo(404);
  }

  @Test
  void anAcknowledgementStopsTheCallsAndLapsesWhenTheRetryFails() throws Exception {
    startAndFail(UnaryOperator.identity());
    String first = vendors.button("primary", 0);
    assertThat(say("primary", first))
        .contains("primary has acknowledged", "etl.load, cycle 2026-02-18T01:00");
    bench.runTo("03:00");
    assertThat(rung()).hasSize(1);
    vendors.set("load", 2, "failed", "02:55", "03:00");
    bench.runTo("03:01");
    assertThat(say("primary", first)).contains("a newer one has replaced it");
    bench.runTo("03:06");
    assertThat(rung()).hasSize(3);
  }

  @Test
  void aSnoozeEndsAndUnansweredCallsSlowDownWithANotice() throws Exception {
    startAndFail(text -> text + "escalation: {calls_each: 1, rounds: 1}\n");
    say("primary", "snooze 10m");
    bench.runTo("02:50");
    assertThat(rung()).hasSize(1);
    bench.runTo("03:25");
    assertThat(rung()).containsExactly(PRIMARY_PHONE, PRIMARY_PHONE, BACKUP_PHONE, PRIMARY_PHONE);
    assertThat(hook.events("notice"))
        .last()
        .satisfies(
            notice ->
                assertThat(notice.path("text").asText()).startsWith("Nobody has acknowledged"));
  }

  @Test
  void pressingOneOnTheCallAcknowledges() throws Exception {
    startAndFail(UnaryOperator.identity());
    String url =
        vendors
            .calls
            .get(0)
            .get("Twiml")
            .replaceAll("(?s).*action=\"([^\"]+)\".*", "$1")
            .replace("&amp;", "&");
    String form = "CallSid=CA1&Digits=1&To=%2B15005550001";
    String path = url.replace("https://daybreak.example.com", "");
    assertThat(
            outside()
                .send(
                    "POST",
                    path,
                    form.getBytes(UTF_8),
                    "X-Twilio-Signature",
                    Twilio.signature("wrong", url, Forms.decode(form)))
                .statusCode())
        .isEqualTo(401);
    assertThat(
            outside()
                .send(
                    "POST",
                    path,
                    form.getBytes(UTF_8),
                    "X-Twilio-Signature",
                    Twilio.signature("twilio", url, Forms.decode(form)))
                .body())
        .contains("Thank you");
    while (!bench.api.get("incidents").get(0).path("acknowledged_by").asText().equals("primary")) {
      Thread.onSpinWait();
    }
  }

  @Test
  void slackAndTheCommandLineGiveTheSameAnswerAsWeCom() throws Exception {
    startAndFail(UnaryOperator.identity());
    String answer = say("primary", "why LEDG");
    assertThat(answer)
        .contains("ledger: AT RISK", "etl.load is expected to lose", "Already called");
    String form =
        Forms.encode(
            Map.of(
                "command",
                "/daybreak",
                "text",
                "why LEDG",
                "user_id",
                "U1",
                "response_url",
                vendors.url() + "/slack/reply"));
    outside()
        .send(
            "POST",
            "/chat/slack",
            form.getBytes(UTF_8),
            "X-Slack-Request-Timestamp",
            "" + bench.now,
            "X-Slack-Signature",
            "v0="
                + HexFormat.of()
                    .formatHex(
                        Signatures.hmac("SHA256", "signing", "v0:" + bench.now + ":" + form)));
    assertThat(vendors.replies.take().path("text").asText()).isEqualTo(answer);
    assertThat(
            Cli.runWith(
                    bench,
                    Map.of("DAYBREAK_TOKEN", Bench.TOKEN),
                    "ask",
                    "--url",
                    bench.server.url(),
                    "why",
                    "LEDG")
                .out())
        .isEqualTo(answer + "\n");
    assertThat(say("primary", "info etl")).contains("Which one?", "etl.check");
    assertThat(say("primary", "runs load")).contains("#1 failed 01:00-01:01");
    assertThat(say("author", "状态")).contains("【有风险】");
    bench.runTo("04:01");
    assertThat(say("primary", "reports")).endsWith("ledger: checked MISSING, published MISSING");
  }

  @Test
  void aLinkChangesNothingUntilItsButtonIsPressedAndThenWorksOnce() throws Exception {
    startAndFail(text -> text.replaceAll(", callback_token.*}", "}"));
    UnaryOperator<String> link =
        user ->
            vendors
                .textsTo(user)
                .get(0)
                .replaceAll("(?s).*Acknowledge: https://daybreak.example.com(\\S+).*", "$1");
    String own = link.apply("primary");
    assertThat(hook.posts.toString()).doesNotContain("/link/");
    assertThat(outside().send("GET", own, new byte[0]).body())
        .contains("etl.load failed", "Acknowledge as primary");
    assertThat(outside().send("POST", own.replace("/link/M", "/link/N"), new byte[0]).statusCode())
        .isEqualTo(410);
    bench.runTo("02:51");
    assertThat(rung()).hasSize(3);
    assertThat(outside().send("POST", own, new byte[0]).body())
        .contains("primary has acknowledged");
    assertThat(outside().send("POST", own, new byte[0]).body()).contains("primary", "02:51");
    assertThat(bench.api.get("audit")).hasSize(1);
    bench.now = Bench.at("15:00");
    assertThat(outside().send("POST", link.apply("backup"), new byte[0]).statusCode())
        .isEqualTo(410);
  }

  @Test
  void aPhoneServiceThatIsDownForTenMinutesLosesNoPage() throws Exception {
    vendors.twilioStatus = 503;
    startAndFail(UnaryOperator.identity());
    bench.runTo("02:43");
    assertThat(vendors.textsTo("backup"))
        .as("the next person, without waiting for the redials")
        .hasSize(1);
    bench.runTo("02:50");
    vendors.twilioStatus = 201;
    bench.runTo("02:51");
    assertThat(rung()).containsExactlyInAnyOrder(PRIMARY_PHONE, BACKUP_PHONE);
  }

  @Test
  void aPageThatItsRoutesChannelCannotTakeTriesTheNext() throws Exception {
    startAndFail(
        text ->
            text.replace("{call: [data, backup]}", "{deadlines: [ledger], channels: [slack]}")
                .replace(vendors.url() + "/slack/room", "http://127.0.0.1:1/"));
    bench.runTo("02:44");
    assertThat(hook.posts).extracting(post -> post.path("type").asText()).containsExactly("page");
  }

  @Test
  void shadowModeRecordsAndSendsNothing() throws Exception {
    startAndFail(text -> text + "shadow: true\n");
    assertThat(bench.api.get("events").findValuesAsText("type")).contains("page");
    assertThat(List.of(hook.posts, vendors.weCom, vendors.calls)).allMatch(List::isEmpty);
  }

  @Test
  void theTestAlertGoesTheRealWayAndIsNotRedialled() throws Exception {
    start(UnaryOperator.identity());
    vendors.set("load", 1, "running", "01:00", "");
    vendors.twilioStatus = 401;
    bench.server.start();
    Cli test =
        Cli.runWith(
            bench,
            Map.of("DAYBREAK_TOKEN", Bench.TOKEN),
            "test-alert",
            "--url",
            bench.server.url());
    assertThat(test.exit()).isEqualTo(1);
    assertThat(test.out())
        .contains(
            "ops: accepted",
            "wecom to primary: accepted",
            "phone to primary: NOT SENT, it answered HTTP 401");
    bench.restart().runTo("01:10");
    assertThat(hook.events("resolved")).hasSize(1);
    assertThat(vendors.textsTo("backup")).isEmpty();
  }

  @Test
  void anEmptyRotaIsToldTheEveningBeforeAndItsPagesGoToEveryResponder() throws Exception {
    startAndFail(
        text ->
            text.replaceAll(
                    "rotas: .*",
                    "rotas: [{name: data, shifts: [{from: 2026-02-01, until: 2026-02-17, person: backup}]}]")
                .replace("routes: [{call: [data, backup]}]", "evening: \"02:00\""));
    assertThat(hook.events("notice").toString()).contains("Nobody is on the rota data from 02:00");
    assertThat(rung()).containsExactly(PRIMARY_PHONE);
  }

  @Test
  void fiveHundredTasksThatFailAtOnceGiveOneCallAndAFewMessages() throws Exception {
    start(text -> text.replace("tasks: [etl.publish]", "tasks: [mart]"));
    vendors.set("load", 1, "running", "01:00", "");
    bench.api.commit(
        "tasks",
        IntStream.range(0, 500)
            .mapToObj(i -> Map.of("task", "t" + i, "owner", i % 2 == 0 ? "finance" : "team" + i))
            .toList());
    bench.api.commit(
        "edges",
        IntStream.range(0, 500)
            .mapToObj(i -> Map.of("upstream", "t" + i, "downstream", "mart"))
            .toList());
    bench.api.commit(
        "runs",
        IntStream.range(0, 500)
            .mapToObj(i -> Bench.row("t" + i, 0, "failed", "00:50", "01:00"))
            .toList());
    bench.runTo("01:04");
    assertThat(rung()).hasSize(1);
    assertThat(hook.events("notice")).hasSizeGreaterThan(250);
    assertThat(
            hook.posts.size()
                + vendors.textsTo("primary").size()
                + vendors.textsTo("author").size())
        .isLessThanOrEqualTo(5);
  }

  @Test
  void aPageFromShadowModeIsSentWhenThatEnds() throws Exception {
    startAndFail(text -> text + "shadow: true\n");
    Files.writeString(bench.config, configuration());
    bench.runTo("02:43");
    assertThat(rung()).containsExactly(PRIMARY_PHONE);
    assertThat(hook.events("page")).hasSize(1);
  }

  @Test
  void aPageThatWaitsItsTurnWakesNobodyElseAndIsAcknowledgedByName() throws Exception {
    startAndFail(UnaryOperator.identity());
    assertThat(say("primary", "reports")).contains("0 of 1 reports", "checked AT RISK");
    assertThat(say("primary", "ack nothing")).contains("Nothing was done", "(etl.load, cycle");
    assertThat(say("primary", "snooze LEDG 2m")).contains("has snoozed");
    bench.runTo("02:42");
    bench.pass(50);
    bench.api.commit("test-alert", Map.of("person", "primary"));
    for (int second = 0; second < 45; second++, bench.pass(1)) {
      bench.server.step();
    }
    assertThat(rung()).containsExactly(PRIMARY_PHONE, PRIMARY_PHONE, PRIMARY_PHONE);
    assertThat(say("primary", "ack")).contains("has acknowledged", "etl.load");
  }

  @Test
  void aNewServerSendsItsFirstRollCallAndDoubtsUnknownNames() throws Exception {
    start(
        text ->
            text.replace("05:00", "00:30")
                .replace("checked: etl.check", "checked: etl.chek")
                .replace("routes: [", "routes: [{owners: [fnance], call: [backup]}, "));
    assertThat(hook.events("notice").toString()).contains("Roll-call for 2026-02-18");
    assertThat(bench.api.get("health").path("warnings").toString()).contains("etl.chek", "fnance");
  }
}
