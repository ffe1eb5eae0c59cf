package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Cli;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whom a page reaches, and for how long it goes on, with two teams on one server. */
class WhoIsCalledTest extends OnBench {
  private static final String FIRST = "+15005550001";
  private static final String BACKUP = "+15005550002";
  private static final String SALES = "+15005550003";

  private Switchboard board;

  @BeforeEach
  void openSwitchboard() throws IOException {
    board = new Switchboard(() -> bench.now);
  }

  @AfterEach
  void closeSwitchboard() {
    board.close();
  }

  /** The load fails at 01:01, and must be restarted by about 02:15. */
  private void failWith(String routes) throws Exception {
    Files.writeString(
        bench.config,
        """
        timezone: UTC
        public: {port: 0, url: 'https://daybreak.example.com'}
        deadlines:
          - {name: payroll, tasks: [publish], due: '03:00', team: hr}
          - {name: leads, tasks: [leads], due: '23:00', team: sales}
        people:
          - {name: first, phone: '%s', teams: [hr]}
          - {name: backup, phone: '%s', teams: [hr]}
          - {name: seller, phone: '%s', teams: [sales]}
        rotas: [{name: selling, people: [seller], start: 2026-01-01 10:00}]
        channels: [%s, %s, %s, %s]
        routes:
          - {teams: [sales], channels: [sales], call: [selling]}
        %s
        """
            .formatted(
                FIRST,
                BACKUP,
                SALES,
                board.twilio(),
                board.room("sales"),
                board.room("hr"),
                board.room("everyone"),
                routes));
    bench.now = Bench.at("01:40");
    bench
        .restart()
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:01")));
    bench.runTo("01:50");
  }

  private List<String> rung() {
    return board.rings.stream().map(Switchboard.Ring::phone).toList();
  }

  private List<String> roomsPaged() {
    return board.posts.stream()
        .filter(post -> post.event().path("type").asText().equals("page"))
        .map(Switchboard.Post::room)
        .distinct()
        .toList();
  }

  private String command(String words) throws Exception {
    return bench.api.post("commands", Map.of("text", words)).body();
  }

  @Test
  void aTeamWithNoRouteKeepsItsPages() throws Exception {
    failWith("");
    bench.runTo("02:10");

    assertThat(rung()).contains(FIRST, BACKUP).doesNotContain(SALES);
    assertThat(roomsPaged()).containsExactlyInAnyOrder("hr", "everyone");
  }

  @Test
  void aPageThatItsRoomRefusesGoesToTheCatchAllRoute() throws Exception {
    board.failing.put("hr", 404);
    failWith("  - {teams: [hr], channels: [hr]}\n  - {channels: [everyone]}");

    assertThat(roomsPaged()).containsExactly("everyone");
  }

  @Test
  void anUnansweredPageGoesOnEveryHalfHour() throws Exception {
    failWith("");
    bench.runTo("03:00");
    board.rings.clear();
    bench.runTo("05:00");

    assertThat(rung()).hasSize(4).containsOnly(FIRST, BACKUP);
  }

  @Test
  void newsDoesNotRestartAnEscalationThatNobodyHasAnswered() throws Exception {
    failWith("");
    bench.api.commit("runs", List.of(Bench.row("load", 0, "failed", "01:49", "01:50")));
    bench.runTo("01:58");

    assertThat(rung()).containsExactly(FIRST, FIRST, BACKUP);
    assertThat(board.rings.get(2).speech()).contains("the retry failed");
  }

  @Test
  void anAcknowledgedPageCallsOnceMoreAtActByIfNothingWasDone() throws Exception {
    failWith("");
    command("ack");
    board.rings.clear();
    bench.runTo("02:17");
    command("ack");
    bench.runTo("04:00");

    assertThat(board.rings)
        .singleElement()
        .satisfies(ring -> assertThat(ring.speech()).contains("nothing has been done"));
  }

  @Test
  void aSnoozeLeavesAColleaguesAcknowledgement() throws Exception {
    failWith("");
    bench
        .server
        .backend()
        .watch()
        .inbox
        .receive(
            "phone",
            new CallbackReceiver.IncomingCommand("1", FIRST, "ack", (reply, language) -> {}),
            Runnable::run);
    board.rings.clear();

    assertThat(command("snooze 5m")).contains("first");
    bench.runTo("02:05");
    assertThat(rung()).isEmpty();
  }

  @Test
  void aFileThatIsEmptyWhileItIsSavedCallsNobodyAgain() throws Exception {
    failWith("");
    command("ack");
    board.rings.clear();
    String saved = Files.readString(bench.config);
    Files.writeString(bench.config, "");
    bench.runTo("01:53");
    Files.writeString(bench.config, saved);
    bench.runTo("01:58");

    assertThat(rung()).isEmpty();
    assertThat(board.posts)
        .filteredOn(
            post ->
                post.room().equals("hr") && post.event().toString().contains("has become empty"))
        .hasSize(1);
    assertThat(board.posts)
        .noneMatch(post -> post.event().path("type").asText().equals("resolved"));
  }

  @Test
  void aRouteWhoseApproversCouldNeverDecideIsRefused() throws Exception {
    Files.writeString(
        bench.config,
        """
        timezone: UTC
        deadlines: [{name: payroll, tasks: [a], due: '03:00', team: hr}, {name: leads, tasks: [b], due: '03:00', team: sales}]
        people: [{name: seller, roles: [approver], teams: [sales]}]
        routes: [{teams: [hr], approvers: [seller]}]
        """);

    assertThat(Cli.run("check", "--config", bench.config).err()).contains("could never decide");
  }
}
