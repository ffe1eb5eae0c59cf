package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sales team's operator tries every way in to act for finance. */
class TeamLimitsTest extends OnBench {
  private static final String TOKEN = "sales-sales-sales-sales";

  private TeamScheduler scheduler;
  private Client seller;

  @BeforeEach
  void financeFails() throws Exception {
    scheduler =
        new TeamScheduler()
            .start(
                bench,
                TeamScheduler.YAML
                    + """
        public: {port: 0, url: "https://daybreak.example.com"}
        channels:
          - {name: chat, type: msteams, direct_url: "%1$s"}
          - {name: sales-room, type: webhook, url: "%1$s"}
          - {name: finance-room, type: webhook, url: "%1$s"}
        people:
          - {name: seller, chat: {chat: seller@example.com}, teams: [sales], roles: [operator, approver]}
          - {name: banker, chat: {chat: banker@example.com}, teams: [finance], roles: [operator, approver]}
        routes: [{teams: [sales], channels: [sales-room]}, {teams: [finance], channels: [finance-room]}]
        tokens: [{token: %2$s, can: [operate], person: seller}]
        """
                        .formatted(hook.url(), TOKEN));
    seller = new Client(bench.server.url(), TOKEN);
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "failed", "01:00", "01:01"),
            Bench.row("sales", 0, "running", "01:00", "")));
    bench.server.step();
  }

  private String ask(String words) throws Exception {
    return Json.MAPPER
        .readTree(seller.post("commands", Map.of("text", words)).body())
        .path("text")
        .asText();
  }

  private String chat(String identity, String words) {
    List<String> said = new ArrayList<>();
    bench
        .server
        .backend()
        .watch()
        .inbox
        .receive(
            "chat",
            new CallbackReceiver.IncomingCommand(
                UUID.randomUUID().toString(),
                identity,
                words,
                (reply, language) -> said.add(reply.text().english())),
            Runnable::run);
    return said.get(0);
  }

  @Test
  void nothingOfAnotherTeamCanBeChangedByApiChatOrForm() throws Exception {
    String incident = bench.api.get("incidents").get(0).path("incident").asText();
    bench.api.commit(
        "holds", Map.of("id", "hold01", "name", "totals", "task", "ledger", "cycle", "2026-02-17"));
    bench.server.step();
    String page = seller.send("GET", "/incidents", new byte[0]).body();
    assertThat(page)
        .contains("finance-daily", "totals")
        .doesNotContain(">Acknowledge<", ">Snooze", ">Retry<", ">Approve<");
    String proof = page.replaceFirst("(?s).*name=\"proof\" value=\"(\\w+).*", "$1");
    for (String command :
        List.of(
            "ack",
            "ack " + incident,
            "ack " + incident + "/1",
            "ack finance",
            "snooze 30m",
            "snooze " + incident + "/1 30m",
            "retry",
            "retry ledger",
            "retry finance-daily",
            "retry " + incident,
            "retry " + incident + "/1",
            "run ledger",
            "kill ledger",
            "kill shared",
            "skip finance",
            "delivered finance",
            "approve hold01",
            "reject hold01")) {
      assertThat(
              List.of(
                  ask(command),
                  chat("seller@example.com", command),
                  seller
                      .send(
                          "POST",
                          "/do",
                          ("proof=" + proof + "&command=" + HttpTransport.encode(command))
                              .getBytes(UTF_8),
                          "Content-Type",
                          "application/x-www-form-urlencoded")
                      .body()))
          .as(command)
          .allMatch(reply -> reply.contains("only for some teams") || reply.contains("approver"));
    }
    String code =
        chat("banker@example.com", "retry ledger").replaceFirst("(?s).*confirm (\\w{6}).*", "$1");
    ask("confirm " + code);
    assertThat(
            seller
                .post("runs", List.of(Bench.row("ledger", 0, "success", "01:00", "01:01")))
                .statusCode())
        .isEqualTo(403);
    assertThat(
            seller
                .post("edges/remove", List.of(Map.of("upstream", "shared", "downstream", "ledger")))
                .statusCode())
        .isEqualTo(403);
    assertThat(seller.post("test-alert", "{}").statusCode()).isEqualTo(403);

    assertThat(scheduler.actions).isEmpty();
    assertThat(bench.api.get("holds")).hasSize(1);
    assertThat(bench.api.get("audit").findValuesAsText("outcome"))
        .isNotEmpty()
        .allMatch(outcome -> outcome.startsWith("refused"));
    assertThat(
            hook.posts.stream()
                .filter(post -> post.has("recipient"))
                .map(post -> post.path("recipient").asText()))
        .containsOnly("banker@example.com");
    chat("banker@example.com", "confirm " + code);
    assertThat(scheduler.actions).containsExactly("RETRY ledger");
  }

  @Test
  void aLinkStopsWorkingWhenItsPersonMovesToAnotherTeam() throws Exception {
    bench.api.commit(
        "holds", Map.of("id", "hold01", "name", "totals", "task", "ledger", "cycle", "2026-02-18"));
    bench.runTo("01:03");
    String link =
        hook.posts.stream()
            .flatMap(post -> post.findParents("title").stream())
            .filter(action -> action.path("title").asText().equals("Approve"))
            .findFirst()
            .orElseThrow()
            .path("url")
            .asText();
    Files.writeString(
        bench.config,
        Files.readString(bench.config).replace("teams: [finance], roles", "teams: [sales], roles"));
    bench.runTo("01:06");
    assertThat(
            new Client("http://127.0.0.1:" + bench.server.publicPort(), "")
                .send("POST", URI.create(link).getPath(), new byte[0])
                .statusCode())
        .isEqualTo(409);
    assertThat(bench.api.get("holds")).hasSize(1);
  }

  @Test
  void theirOwnAndSharedTasksCanBeRunAndListsOpenOnTheirTeam() throws Exception {
    assertThat(List.of(ask("kill sales"), ask("run shared")))
        .allMatch(reply -> reply.contains("confirm "));
    assertThat(
            List.of(
                ask("status"),
                ask("reports"),
                seller.send("GET", "/", new byte[0]).body(),
                seller.send("GET", "/reports", new byte[0]).body(),
                seller.send("GET", "/reports.csv", new byte[0]).body()))
        .allSatisfy(
            reply ->
                assertThat(reply)
                    .contains("sales-daily")
                    .doesNotContain("finance-daily", "ledger"));
    assertThat(seller.send("GET", "/", new byte[0]).body())
        .contains("other teams that need attention: 1");
    assertThat(
            List.of(
                ask("status all"),
                ask("status fin"),
                seller.send("GET", "/?team=finance", new byte[0]).body()))
        .allMatch(reply -> reply.contains("finance-daily"));
    assertThat(ask("skip sales")).contains("was skipped by seller");
  }

  @Test
  void eachTeamsRoomGetsItsOwnRollCall() throws Exception {
    bench.now = Bench.at("09:00");
    bench.runTo("09:02");
    assertThat(
            Json.items(bench.api.get("events"))
                .filter(event -> event.path("text").asText().startsWith("Roll-call"))
                .map(
                    event ->
                        event.findValuesAsText("deadline")
                            + " "
                            + event.findValuesAsText("channel")))
        .containsExactlyInAnyOrder("[sales-daily] [sales-room]", "[finance-daily] [finance-room]");
  }
}
