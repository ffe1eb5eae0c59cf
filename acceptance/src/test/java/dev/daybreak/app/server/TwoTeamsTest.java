package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.watch.command.Requester;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import dev.daybreak.web.backend.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two teams whose reports share no task, each with its own phone, backup and room. */
@Timeout(120)
class TwoTeamsTest extends OnBench {
  private static final String ONE = "+15005550001";
  private static final String TWO = "+15005550002";
  private static final String BACKUP = "+15005550003";

  private Switchboard services;

  @BeforeEach
  void startServices() throws IOException {
    services = new Switchboard(() -> bench.now);
  }

  @AfterEach
  void stopServices() {
    services.close();
  }

  private String configuration() {
    return """
        timezone: UTC
        evening: "off"
        deadlines: [{name: sales, tasks: [publish], due: "02:10"}, {name: finance, tasks: [ledger], due: "02:10"}]
        people: [{name: one, phone: "%s"}, {name: two, phone: "%s"}, {name: backup, phone: "%s"}]
        routes:
          - {deadlines: [sales], call: [one, backup], channels: [red]}
          - {deadlines: [finance], call: [two, backup], channels: [blue, duty]}
        channels:
          - %s
          - %s
          - %s
          - {name: duty, type: pagerduty, routing_key: r, api: "%7$s/duty", api_key: k, rest_api: "%7$s"}
        """
        .formatted(
            ONE,
            TWO,
            BACKUP,
            services.twilio(),
            services.room("red"),
            services.room("blue"),
            services.url());
  }

  private void start(UnaryOperator<String> change) throws Exception {
    Files.writeString(bench.config, change.apply(configuration()));
    bench
        .restart()
        .withHistory()
        .api
        .commit(
            "runs",
            IntStream.rangeClosed(1, 10)
                .mapToObj(ago -> Bench.row("ledger", ago, "success", "01:00", "01:45"))
                .toList());
    bench.server.step();
    bench.now = Bench.at("01:01");
  }

  /** They fail 17 seconds apart, which makes them one incident. */
  private void failBoth(UnaryOperator<String> change) throws Exception {
    start(change);
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "failed", "01:00", "01:01"),
            Bench.row("ledger", 0, "running", "01:00", "")));
    bench.server.step();
    bench.pass(17);
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "failed", "01:00", "01:01")));
    bench.server.step();
  }

  private List<String> rung() {
    return services.rings.stream().map(Switchboard.Ring::phone).toList();
  }

  private List<String> posted(String room, String field) {
    return services.posts.stream()
        .filter(post -> post.room().equals(room))
        .map(post -> post.event().path(field).asText())
        .toList();
  }

  private String say(String name, String words) {
    Backend backend = bench.server.backend();
    return backend
        .watch()
        .commands
        .run(
            new Requester(backend.config().recipients().roster().people().get(name), "test"), words)
        .text()
        .english();
  }

  private String page(String path) throws Exception {
    return bench.api.send("GET", path, new byte[0]).body();
  }

  @Test
  void eachTeamIsRungAndOneAcknowledgementDoesNotCoverTheOther() throws Exception {
    failBoth(UnaryOperator.identity());
    assertThat(rung()).containsExactly(ONE, TWO);
    String incident = bench.api.get("incidents").get(0).path("incident").asText();
    assertThat(bench.api.get("incidents")).hasSize(1);

    say("one", "ack " + incident);
    assertThat(say("one", "ack")).contains("already acknowledged");
    assertThat(bench.api.post("commands", Map.of("text", "status")).body())
        .contains("was acknowledged by one", "[finance] (ledger");
    bench.runTo("01:12");

    assertThat(rung()).containsExactly(ONE, TWO, TWO, BACKUP);
    assertThat(posted("duty", "event_action")).containsExactly("trigger");
    assertThat(bench.api.get("incidents").get(0).path("acknowledged_by").isNull()).isTrue();
  }

  @Test
  void aTeamHearsWhenItsOwnReportLandsAndIsRungNoMore() throws Exception {
    failBoth(UnaryOperator.identity());
    bench.now = Bench.at("01:04");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:02", "01:04")));
    bench.runTo("01:08");

    assertThat(posted("blue", "text")).anyMatch(text -> text.contains("finance landed at 01:04"));
    assertThat(posted("duty", "event_action")).containsExactly("trigger", "resolve");
    assertThat(posted("red", "type")).doesNotContain("resolved");
    assertThat(rung()).containsExactly(ONE, TWO, ONE);
  }

  @Test
  void aPersonOnBothRoutesIsRungOnceAndAcknowledgesBoth() throws Exception {
    failBoth(text -> text.replace("[two, backup]", "[one, two]"));
    say("one", "ack sales");
    bench.runTo("01:30");

    assertThat(
            services.rings.stream()
                .filter(ring -> !ring.speech().contains("nothing has been done"))
                .map(Switchboard.Ring::phone))
        .containsExactly(ONE);
    assertThat(posted("blue", "type")).contains("page", "acknowledged");
  }

  @Test
  void aBackupsAcknowledgementForTheirOwnTeamLeavesTheOtherTeamRinging() throws Exception {
    failBoth(text -> text.replace("[two, backup]", "[two, one]"));
    say("one", "ack");
    bench.runTo("01:19");

    assertThat(rung()).containsExactly(ONE, TWO, TWO, TWO);
    assertThat(posted("blue", "type")).doesNotContain("acknowledged");
  }

  @Test
  void aRedialAlsoNamesTheDeadlineThatHasJoined() throws Exception {
    failBoth(
        text ->
            text.replace(
                "[two, backup], channels: [blue, duty]", "[one, backup], channels: [red]"));
    bench.runTo("01:07");

    assertThat(rung()).containsExactly(ONE, ONE);
    assertThat(services.rings.get(1).speech())
        .contains("sales will be late", "finance will be late", "ledger failed");
  }

  @Test
  void aDeadNumberMovesOnAtOnceAndOneThatIsNotPickedUpIsRedialled() throws Exception {
    services.callStatuses.putAll(Map.of(ONE, "failed", TWO, "no-answer"));
    failBoth(UnaryOperator.identity());
    assertThat(rung()).containsExactlyInAnyOrder(ONE, TWO, BACKUP);
    bench.runTo("01:07");

    assertThat(rung()).filteredOn(TWO::equals).hasSize(2);
    assertThat(bench.api.get("events").findValuesAsText("outcome"))
        .contains("unreachable", "no_answer", "answered");
  }

  @ParameterizedTest
  @CsvSource({"user_reference, 1", "service_reference, 2"})
  void onlyAPersonsAcknowledgementInPagerDutyStopsTheCalls(String agent, int rings)
      throws Exception {
    failBoth(UnaryOperator.identity());
    services.pagerDutyIncidents =
        "[{\"status\":\"acknowledged\",\"acknowledgements\":[{\"acknowledger\":{\"type\":\""
            + agent
            + "\",\"summary\":\"two\"}}]}]";
    bench.runTo("01:08");

    assertThat(rung()).filteredOn(TWO::equals).hasSize(rings);
    assertThat(rung()).filteredOn(ONE::equals).hasSize(2);
  }

  @Test
  void aRenamedDeadlineWithAMovedDueGoesOnRingingItsOwnPeopleAndPagesNoMore() throws Exception {
    failBoth(UnaryOperator.identity());
    say("one", "ack");
    Files.writeString(
        bench.config,
        configuration()
            .replace("finance", "books")
            .replace("sales", "orders")
            .replace("02:10", "02:05"));
    bench.runTo("01:08");

    assertThat(rung()).containsExactly(ONE, TWO, TWO);
    assertThat(bench.api.get("events").findValuesAsText("type"))
        .filteredOn("page"::equals)
        .hasSize(2);
  }

  @Test
  void aLateReportThatIsGivenToAnotherTeamCallsThem() throws Exception {
    failBoth(text -> text.replace("[two, backup]", "[two]"));
    say("one", "ack");
    say("two", "ack");
    Files.writeString(
        bench.config,
        configuration().replace("[one, backup]", "[backup]").replace("[two, backup]", "[two]"));
    bench.runTo("01:04");

    assertThat(rung()).containsExactly(ONE, TWO, BACKUP);
  }

  @Test
  void deliveredAndSkipStopTheCallsAndShowInTheReports() throws Exception {
    failBoth(UnaryOperator.identity());
    assertThat(say("one", "delivered sal"))
        .contains("sales, due 02:10, was marked as delivered by one");
    assertThat(say("two", "skip finance")).contains("was skipped by two");
    assertThat(say("two", "skip finance")).contains("Nothing was changed");
    bench.restart().runTo("02:30");

    assertThat(rung()).containsExactly(ONE, TWO);
    assertThat(bench.api.get("incidents")).isEmpty();
    assertThat(bench.api.get("deadlines").findValuesAsText("status"))
        .containsExactly("delivered", "skipped");
    assertThat(say("one", "reports"))
        .contains("2 of 2 reports in order", "finance: was skipped by two");
    assertThat(say("one", "blame 1"))
        .contains("1 of 1 reports were on time", "1 marked as delivered", "1 skipped");
    assertThat(bench.api.get("audit").findValuesAsText("what"))
        .contains("skip finance due 2026-02-18T02:10:00+00:00");

    bench.now = Bench.at("02:10") + DAY;
    bench.server.step();
    assertThat(rung()).as("the next night").hasSize(4);
  }

  @Test
  void anAcknowledgementThatACrashInterruptedIsFinishedBeforeTheRedial() throws Exception {
    failBoth(UnaryOperator.identity());
    bench
        .server
        .backend()
        .watch()
        .inbox
        .receive(
            "phone",
            new CallbackReceiver.IncomingCommand("1", ONE, "ack", (reply, language) -> {}),
            never -> {});
    bench.now = Bench.at("01:07");
    bench.restart().server.step();

    assertThat(rung()).containsExactly(ONE, TWO, TWO);
  }

  @Test
  void aRefusedPageIsTriedAgainSoonAndItsChannelFailsUntilASendSucceeds() throws Exception {
    services.failing.put("red", 404);
    failBoth(UnaryOperator.identity());
    assertThat(page("/metrics"))
        .contains(
            "daybreak_channel_ok{channel=\"red\"} 0",
            "daybreak_messages_sent_total{channel=\"phone\"} 2");
    assertThat(bench.restart().api.get("health").path("channels").toString()).contains("HTTP 404");
    services.failing.clear();
    bench.pass(13);
    bench.server.step();

    assertThat(posted("red", "type")).contains("page");
    assertThat(page("/metrics"))
        .contains(
            "daybreak_channel_ok{channel=\"red\"} 1",
            "daybreak_delivery_seconds_bucket{channel=\"red\",le=\"30.0\"} ",
            "daybreak_delivery_seconds_bucket{channel=\"red\",le=\"5.0\"} 0");
  }

  @Test
  void theTestAlertCoversEveryRouteAndFailsOnADeadNumber() throws Exception {
    services.callStatuses.put(TWO, "failed");
    start(UnaryOperator.identity());
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "running", "01:00", ""),
            Bench.row("ledger", 0, "running", "01:00", "")));
    CompletableFuture<Cli> test =
        CompletableFuture.supplyAsync(
            () ->
                Cli.runWith(
                    bench,
                    Map.of("DAYBREAK_TOKEN", Bench.TOKEN),
                    "test-alert",
                    "--url",
                    bench.server.url()),
            work -> new Thread(work).start());
    while (services.rings.isEmpty()) {
      bench.server.step();
    }
    bench.pass(5);
    bench.server.step();

    assertThat(test.get().out())
        .contains(
            "red: accepted",
            "duty: accepted",
            "phone to one: picked up",
            "phone to two: NOT SENT, the number could not be reached");
    assertThat(test.get().exit()).isEqualTo(1);
  }

  @Test
  void aBacktestGivesEachRouteItsPageToo() throws Exception {
    failBoth(UnaryOperator.identity());
    bench.runTo("01:03");
    Path exported = folder.resolve("exported");
    Cli.run("export", exported, "--data", bench.data);
    Files.writeString(exported.resolve("daybreak.yaml"), configuration());
    Cli.run("backtest", exported, "--from", "2026-02-18", "--events", folder.resolve("events"));

    assertThat(Cli.jsonLines(folder.resolve("events")))
        .filteredOn(event -> event.path("type").asText().equals("page"))
        .extracting(event -> event.at("/deadlines/0/deadline").asText())
        .containsExactlyInAnyOrder("sales", "finance");
  }

  @Test
  void aReportThatIsGivenToATeamAlreadyInItsIncidentReachesThemAndLeavesTheOld() throws Exception {
    failBoth(UnaryOperator.identity());
    Files.writeString(
        bench.config,
        configuration()
            .replace(
                "{deadlines: [sales], call: [one, backup], channels: [red]}",
                "{deadlines: [sales], call: [two, backup], channels: [blue, duty]}"));
    bench.runTo("01:08");
    assertThat(posted("blue", "text")).anyMatch(text -> text.contains("sales will be late"));
    assertThat(rung()).containsExactly(ONE, TWO, TWO);
    assertThat(services.rings.get(2).speech())
        .contains("sales will be late", "finance will be late");
  }

  @Test
  void aRedialSaysWhichOfItsReportsHaveLanded() throws Exception {
    failBoth(
        text ->
            text.replace(
                "[two, backup], channels: [blue, duty]", "[one, backup], channels: [red]"));
    bench.now = Bench.at("01:04");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:02", "01:04")));
    bench.runTo("01:07");
    assertThat(services.rings.get(1).speech())
        .contains("sales will be late", "finance landed at 01:04");
  }

  @Test
  void ifNoChannelReachesWhoeverIsOnTheRotaTheRespondersAreRung() throws Exception {
    failBoth(
        text ->
            text.replace("call: [one, backup]", "call: [nights]")
                .replace(
                    "people: [",
                    "rotas: [{name: nights, people: [mute], start: 2026-01-05 10:00}]\npeople: [{name: mute, email: mute@example.com}, "));
    assertThat(rung()).containsExactly(ONE, TWO);
    assertThat(bench.api.get("health").path("warnings").toString())
        .contains("The rota nights has people whom no channel can reach: mute.");
  }
}
