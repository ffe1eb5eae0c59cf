package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What those who read the reports are shown and told. */
class ConsumersTest extends OnBench {
  private static final String KEY = "0123456789abcdef0123456789";

  private void start() throws Exception {
    new TeamScheduler()
        .start(
            bench,
            TeamScheduler.YAML
                + """
        public: {port: 0, url: "https://daybreak.example.com"}
        status_pages: [{name: "Finance <b>", key: %s, teams: [finance]}]
        channels: [{name: readers, type: webhook, url: "%s"}]
        routes: [{teams: [finance], consumers: [readers]}]
        """
                    .formatted(KEY, hook.url()));
  }

  private HttpResponse<String> get(String path) throws Exception {
    return new Client("http://127.0.0.1:" + bench.server.publicPort(), "")
        .send("GET", path, new byte[0]);
  }

  @Test
  void theyHearThatItIsLateAndThenThatItLandedAndNeverOfATask() throws Exception {
    start();
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "failed", "01:00", "01:01"),
            Bench.row("sales", 0, "failed", "01:00", "01:01")));
    bench.runTo("01:20");
    assertThat(get("/status?key=" + KEY).body())
        .contains("finance-daily", "late, expected at 02:", "100%", "10/10", "Finance &lt;b&gt;")
        .doesNotContain("ledger", "sales-daily", "failed");
    assertThat(get("/status.svg?deadline=finance-daily&key=" + KEY).body())
        .startsWith("<svg")
        .contains("late, expected at", "#bf2222");
    bench.restart().api.commit("runs", List.of(Bench.row("ledger", 0, "running", "01:20", "")));
    bench.runTo("02:15");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:20", "02:15")));
    bench.runTo("02:18");
    assertThat(hook.posts)
        .extracting(
            post ->
                post.path("text").asText().replaceFirst("expected at \\d\\d:\\d\\d", "expected"))
        .containsExactly(
            "finance-daily, due 02:10: late, expected.",
            "finance-daily, due 02:10: landed late, at 02:15.");
    assertThat(hook.posts.toString()).doesNotContain("ledger");
    assertThat(get("/status?key=" + KEY).body())
        .contains("landed late, at 02:15", "90.9%", "10/11");
  }

  @Test
  void aPunctualReportSaysNothingAndAWithdrawnLinkShowsNothing() throws Exception {
    start();
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:00", "01:01")));
    bench.runTo("01:15");
    assertThat(hook.posts).isEmpty();
    assertThat(
            List.of(
                get("/status?key=" + KEY),
                get("/status"),
                get("/status?key=wrong"),
                get("/status.svg?deadline=sales-daily&key=" + KEY)))
        .extracting(HttpResponse::statusCode)
        .containsExactly(200, 404, 404, 404);
    Files.writeString(bench.config, Files.readString(bench.config).replace(KEY, "x" + KEY));
    bench.runTo("01:18");
    assertThat(get("/status?key=" + KEY).statusCode()).isEqualTo(404);
  }

  @Test
  void aMonthsRecordStaysWhenTheDueTimeIsMovedLater() throws Exception {
    start();
    bench.now = Bench.at("02:30");
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "success", "01:00", "02:30"),
            Bench.row("sales", 0, "success", "01:00", "02:30")));
    bench.runTo("02:33");
    Files.writeString(bench.config, Files.readString(bench.config).replace("02:10", "03:10"));
    bench.now = Bench.at("03:20");
    bench.runTo("03:24");
    assertThat(
            bench
                .api
                .send("GET", "/reports", new byte[0])
                .body()
                .replaceAll("<[^>]+>", " ")
                .replaceAll("\\s+", " "))
        .contains("2026-02", "sales-daily 95% ✕ 90.9% 10/11", "finance-daily 90% ✓ 90.9% 10/11");
  }

  @Test
  void theyHearOfAReportThatNeverRanAndOfOneThatIsSkipped() throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines: [{name: report, tasks: [publish], due: \"00:10\"}]\nroutes: [{consumers: [ops]}]\n");
    bench.runTo("00:12");
    bench.api.post("commands", Map.of("text", "skip report"));
    bench.runTo("00:14");
    assertThat(hook.posts)
        .extracting(post -> post.path("text").asText())
        .satisfiesExactly(
            first -> assertThat(first).contains("report, due 00:10: late"),
            last -> assertThat(last).contains("not produced"));
  }

  @Test
  void aSkipEndsWhatTheyWereToldToExpect() throws Exception {
    start();
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "failed", "01:00", "01:01")));
    bench.runTo("01:20");
    bench.api.post("commands", Map.of("text", "skip finance"));
    bench.runTo("01:22");
    assertThat(hook.posts)
        .extracting(post -> post.path("text").asText())
        .hasSize(2)
        .last()
        .asString()
        .contains("not produced");
  }

  private List<String> told() {
    return hook.posts.stream()
        .map(
            post ->
                post.path("text").asText().replaceFirst("expected at \\d\\d:\\d\\d", "expected"))
        .toList();
  }

  @Test
  void theyHearWhenAReportThatHadLandedIsClearedAndFails() throws Exception {
    start();
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "failed", "01:00", "01:01")));
    bench.runTo("01:20");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:19", "01:20")));
    bench.runTo("01:50");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "failed", "01:49", "01:50")));
    bench.runTo("02:15");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "02:14", "02:15")));
    bench.runTo("02:20");
    assertThat(told())
        .containsExactly(
            "finance-daily, due 02:10: late, expected.",
            "finance-daily, due 02:10: landed at 01:20.",
            "finance-daily, due 02:10: late, expected.",
            "finance-daily, due 02:10: landed late, at 02:15.");
  }

  @Test
  void theyHearTheEndOfItAlsoAfterTheDueTimeWasMoved() throws Exception {
    start();
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "failed", "01:00", "01:01")));
    bench.runTo("01:20");
    Files.writeString(bench.config, Files.readString(bench.config).replace("02:10", "09:00"));
    bench.runTo("01:30");
    bench.api.commit("runs", List.of(Bench.row("ledger", 0, "success", "01:29", "01:30")));
    bench.runTo("01:33");
    assertThat(told())
        .containsExactly(
            "finance-daily, due 02:10: late, expected.",
            "finance-daily, due 09:00: landed at 01:30.");
  }

  @Test
  void theyHearWhenALaterOneLandsInItsPlace() throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines: [{name: clicks, tasks: [publish], due: \"20 * * * *\"}]\nroutes: [{consumers: [ops]}]\n");
    LongFunction<Map<String, String>> run =
        firing ->
            Map.of(
                "task",
                "publish",
                "cycle",
                Instant.ofEpochSecond(firing).toString(),
                "state",
                "success",
                "start",
                Instant.ofEpochSecond(firing).toString(),
                "end",
                Instant.ofEpochSecond(firing + 300).toString());
    bench.api.commit(
        "runs",
        LongStream.rangeClosed(1, 72).mapToObj(ago -> run.apply(bench.now - ago * 3600)).toList());
    bench.runTo("01:00");
    bench.api.commit("runs", List.of(run.apply(bench.now)));
    bench.runTo("01:30");
    assertThat(told()).first().isEqualTo("clicks, due 00:20: late, expected.");
    assertThat(told())
        .last()
        .isEqualTo("clicks, due 00:20: was not produced, and a later one has landed.");
  }
}
