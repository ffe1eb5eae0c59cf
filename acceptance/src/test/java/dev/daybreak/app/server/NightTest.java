package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.app.config.SettingsText;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Timeline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.formats.json.AttemptJson;
import dev.daybreak.formats.json.EventJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.simulation.Warehouse;
import dev.daybreak.watch.backtest.Backtest;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.replay.DecisionTimes;
import java.nio.file.Files;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Nights as a server lives through them. */
class NightTest extends OnBench {
  private void failLoad() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:10")));
  }

  @Test
  void aNightFedToTheServerPagesAsItsBacktestDoes() throws Exception {
    History history = Warehouse.history(96, 12, ZoneId.of("America/New_York"), 2);
    Backtest.BacktestResult result =
        new Backtest(history, Warehouse.FIRST_NIGHT, share -> {}).run();
    Timeline timeline = new Timeline(history.attempts());
    DecisionTimes ticks = new DecisionTimes(history.settings().deadlines(), timeline);
    JsonTimes times = new JsonTimes(history.settings());
    bench.now = ticks.after(timeline.firstTime() - 1);
    bench.start(SettingsText.of("Simulated", history.settings(), Map.of()) + "evening: off\n");
    SourceGraph sourceGraph = SourceGraph.of(history.graph());
    bench.api.commit(
        "tasks",
        sourceGraph.tasks().stream()
            .map(
                task ->
                    Map.of(
                        "task",
                        task.name(),
                        "owner",
                        task.owner(),
                        "retries",
                        task.retries(),
                        "scheduled",
                        task.schedule() == null ? "" : task.schedule().text()))
            .toList());
    bench.api.commit(
        "edges",
        sourceGraph.edges().stream()
            .map(edge -> Map.of("upstream", edge.upstream(), "downstream", edge.downstream()))
            .toList());
    for (long fed = NONE, step = 0;
        bench.now < result.until();
        fed = bench.now, bench.now = ticks.after(bench.now), step++) {
      long after = fed;
      long now = bench.now;
      List<Attempt> news =
          history.attempts().stream()
              .filter(
                  row ->
                      (row.start() > after && row.start() <= now)
                          || (row.end() > after && row.end() <= now))
              .map(
                  row ->
                      row.end() <= now
                          ? row
                          : row.with(AttemptState.RUNNING, row.start(), NONE, NONE))
              .toList();
      if (!news.isEmpty()) {
        bench.api.commit("runs", news.stream().map(row -> AttemptJson.of(row, times)).toList());
      }
      (step % 997 == 0 ? bench.restart() : bench).server.step();
    }
    List<JsonNode> expected =
        result.logs().get(Policy.FORECAST).events().stream()
            .filter(event -> event.type() == Event.Type.PAGE && event.at() < result.until())
            .map(event -> Json.MAPPER.<JsonNode>valueToTree(EventJson.of(event, "", times)))
            .toList();
    assertThat(
            hook.events("page").stream()
                .<JsonNode>map(page -> ((ObjectNode) page.deepCopy()).without("id")))
        .hasSizeGreaterThan(5)
        .containsExactlyElementsOf(expected);
  }

  @Test
  void silenceAlonePages() throws Exception {
    bench.start(Bench.REPORT).withHistory().runTo("06:00");
    assertThat(hook.events("page").get(0).path("text").asText()).contains("load has no run yet");
    assertThat(hook.events("page").get(0).path("at").asText()).isLessThan("2026-02-18T05:15");
  }

  @Test
  void anIncidentAndItsUnsentPageSurviveARestart() throws Exception {
    failLoad();
    hook.status = 503;
    bench.runTo("05:00");
    assertThat(bench.api.get("health").at("/channels/0/error").asText()).contains("503");
    hook.status = 200;
    bench.restart().runTo("05:10");
    assertThat(hook.events("page")).hasSize(1);
    assertThat(bench.api.get("incidents")).hasSize(1);
    assertThat(bench.api.get("forecasts?deadline=report").findValuesAsText("paging"))
        .anyMatch(reason -> reason.startsWith("No call for now: there is still time to fix this"))
        .anyMatch(reason -> reason.startsWith("Calling now:"));
  }

  @Test
  void aPageWhoseIncidentHasResolvedIsDroppedAndRecorded() throws Exception {
    failLoad();
    hook.status = 503;
    bench.runTo("05:00");
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("load", 0, "success", "04:15", "04:55"),
            Bench.row("publish", 0, "success", "04:55", "05:00")));
    hook.status = 200;
    bench.runTo("05:05");
    assertThat(hook.events("page")).isEmpty();
    assertThat(bench.api.get("events"))
        .filteredOn(event -> event.path("type").asText().equals("page"))
        .singleElement()
        .satisfies(
            page -> assertThat(page.at("/deliveries/0/progress").asText()).isEqualTo("dropped"));
  }

  @Test
  void aPageFollowsItsChannelToANewName() throws Exception {
    failLoad();
    hook.status = 503;
    bench.runTo("05:00");
    Files.writeString(
        bench.config, Files.readString(bench.config).replace("name: ops", "name: pager"));
    bench.runTo("05:02");
    hook.status = 200;
    bench.runTo("05:05");
    assertThat(hook.events("page")).hasSize(1);
  }

  private void startReports(int count) throws Exception {
    bench.start(
        "timezone: UTC\ndeadlines:\n"
            + IntStream.range(0, count)
                .mapToObj(i -> "  - {name: r" + i + ", tasks: [t" + i + "], due: \"02:00\"}\n")
                .collect(Collectors.joining()));
    bench.api.commit(
        "tasks",
        IntStream.range(0, count)
            .mapToObj(i -> Map.of("task", "t" + i, "owner", "team" + i))
            .toList());
    bench.api.commit(
        "runs",
        IntStream.range(0, 5 * count)
            .mapToObj(i -> Bench.row("t" + i % count, 1 + i / count, "success", "01:00", "01:40"))
            .toList());
    bench.runTo("00:50");
  }

  @Test
  void aRestartAfterAnHourSendsOneSummary() throws Exception {
    startReports(8);
    bench.api.commit(
        "runs",
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    Bench.row(
                        "t" + i,
                        0,
                        "failed",
                        "01:00",
                        LocalTime.of(1, 1).plusMinutes(7L * i).toString()))
            .toList());
    bench.now = Bench.at("01:55");
    bench.restart().runTo("01:59");
    assertThat(hook.posts)
        .singleElement()
        .satisfies(
            summary -> {
              assertThat(summary.path("type").asText()).isEqualTo("page");
              assertThat(summary.path("deadlines")).hasSize(8);
              assertThat(summary.path("text").asText())
                  .contains("or could not decide, from 00:50 until 01:55");
            });
  }

  @Test
  void aTrickleOfFailuresIsOneCallAndAFewMessages() throws Exception {
    startReports(60);
    bench.api.commit(
        "runs",
        IntStream.range(0, 60)
            .mapToObj(i -> Bench.row("t" + i, 0, "running", "01:00", ""))
            .toList());
    bench.runTo("01:10");
    for (int i = 0; i < 60; i++) {
      bench.api.commit("runs", List.of(Bench.row("t" + i, 0, "failed", "01:00", "01:10")));
      bench.now = Bench.at("01:10") + i / 4;
      bench.server.step();
    }
    bench.runTo("01:15");
    assertThat(hook.events("page")).hasSize(1);
    assertThat(hook.events("notice")).hasSize(60);
    assertThat(hook.posts).hasSizeLessThanOrEqualTo(6);
  }

  @Test
  void aNewServerWakesNobodyForNightsBeforeIt() throws Exception {
    bench.now = Bench.at("09:00");
    bench.start(Bench.REPORT).runTo("09:05");
    assertThat(hook.posts).isEmpty();
    assertThat(bench.tonight().path("reason").asText())
        .contains("no source has reported a task named publish");
  }

  @Test
  void olderHistoryDoesNotLetYesterdaysRunLandTonight() throws Exception {
    bench.start(Bench.REPORT).withHistory().runTo("00:01");
    bench.api.commit(
        "runs",
        IntStream.rangeClosed(11, 30)
            .mapToObj(ago -> Bench.row("publish", ago, "success", "22:00", "23:00"))
            .toList());
    bench.restart().runTo("00:02");
    assertThat(bench.tonight().path("status").asText()).isNotEqualTo("landed");
  }

  @Test
  void aChangedConfigurationTakesEffectAndABrokenOneIsToldAndIgnored() throws Exception {
    bench.start(Bench.REPORT).withHistory();
    Files.writeString(bench.config, Files.readString(bench.config).replace("06:00", "07:00"));
    bench.runTo("00:02");
    Files.writeString(bench.config, Files.readString(bench.config).replace("due:", "deu:"));
    bench.runTo("00:05");
    assertThat(bench.tonight().path("due").asText()).isEqualTo("2026-02-18T07:00:00+00:00");
    assertThat(hook.posts)
        .singleElement()
        .satisfies(
            notice ->
                assertThat(notice.path("text").asText())
                    .contains("still using the previous one", "line 2", "did you mean \"due\""));
  }
}
