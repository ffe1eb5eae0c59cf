package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.formats.json.AttemptJson;
import dev.daybreak.formats.json.EdgeJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.formats.json.TaskJson;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.rules.RandomPipeline;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Sends random pipelines to a server, some with trouble that lasts for weeks, and edits its graph
 * and its configuration. The record must equal the truth throughout. {@code -Drecords=N} and {@code
 * -Dfirst.seed=N} choose the seeds.
 */
class RecordRulesTest extends OnBench {
  private RandomPipeline pipeline;
  private History history;
  private final List<Attempt> unsent = new ArrayList<>();

  static LongStream seeds() {
    long first = Long.getLong("first.seed", 1);
    return LongStream.range(first, first + Long.getLong("records", 12));
  }

  private String config(Timing timing, String more) {
    Deadline deadline = history.settings().deadlines().get(0);
    WorkingDays days = deadline.days();
    return "timezone: %s\ndeadlines: [{name: report, tasks: [publish], %s%s%s}]\n%s%s"
        .formatted(
            deadline.zone(),
            timing.text(),
            timing instanceof Timing.Due due && due.cutoff() != null
                ? ", cutoff: " + due.cutoff() + "s"
                : "",
            days == null ? "" : ", days: office",
            days == null
                ? ""
                : "calendars: {office: {weekdays: mon-fri, holidays: " + days.holidays() + "}}\n",
            more);
  }

  /** A job reports its start and then its end. */
  private void sendUpToNow() throws Exception {
    JsonTimes times = new JsonTimes(history.settings());
    List<Attempt> known = unsent.stream().filter(row -> row.opened() <= bench.now).toList();
    unsent.removeIf(row -> row.lastTime() <= bench.now);
    bench.api.commit(
        "runs",
        known.stream()
            .map(
                row ->
                    row.lastTime() <= bench.now
                        ? row
                        : row.with(AttemptState.RUNNING, row.start(), NONE, NONE))
            .map(row -> AttemptJson.of(row, times))
            .toList());
  }

  private void sendGraph() throws Exception {
    SourceGraph graph = SourceGraph.of(history.graph());
    bench.api.commit("tasks", graph.tasks().stream().map(TaskJson::of).toList());
    bench.api.commit("edges", graph.edges().stream().map(EdgeJson::of).toList());
  }

  private Map<Long, Long> recorded() throws Exception {
    Function<JsonNode, Long> time =
        text -> text.isNull() ? NONE : OffsetDateTime.parse(text.asText()).toEpochSecond();
    return Json.items(bench.api.get("occurrences?from=2025-01-01"))
        .filter(one -> time.apply(one.path("due")) <= bench.now)
        .collect(
            Collectors.toMap(
                one -> time.apply(one.path("due")), one -> time.apply(one.path("landed"))));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theRecordIsTheTruthWhateverIsEdited(long seed) throws Exception {
    pipeline = new RandomPipeline(seed);
    history = pipeline.history(pipeline.rows);
    unsent.addAll(history.attempts());
    Random random = new Random(seed);
    Timing timing = history.settings().deadlines().get(0).timing();
    long end = pipeline.timetable.last.atStartOfDay(pipeline.timetable.zone).toEpochSecond();
    bench.now = pipeline.timetable.checked.atStartOfDay(pipeline.timetable.zone).toEpochSecond();
    bench.start(config(timing, ""));
    sendUpToNow();
    bench.server.step();
    sendGraph();
    for (long stride = (end - bench.now) / 12, step = 0; step < 12; step++) {
      bench.server.step();
      bench.pass(stride);
      sendUpToNow();
      bench.server.step();
      switch (random.nextInt(6)) {
        case 0 -> bench.restart();
        case 1 ->
            bench.api.commit(
                "edges", List.of(Map.of("upstream", "outside" + step, "downstream", "publish")));
        case 2 ->
            bench.api.commit(
                "edges", List.of(Map.of("upstream", "publish", "downstream", "mail" + step)));
        default -> {}
      }
      bench.server.step();
      assertThat(pipeline.wrongIn(recorded(), bench.now))
          .as("%s at %s", pipeline, bench.instant())
          .isEmpty();
    }

    Map<Long, Long> before = recorded();
    int pages = hook.events("page").size();
    // Under these terms, nothing would ever have landed.
    bench.api.commit(
        "runs",
        history.attempts().stream()
            .filter(row -> row.task().equals("publish") && row.lastTime() <= bench.now)
            .map(
                row ->
                    AttemptJson.of(
                        row.withTask("audit")
                            .with(AttemptState.FAILED, row.start(), row.end(), NONE),
                        new JsonTimes(history.settings())))
            .toList());
    bench.api.commit("edges", List.of(Map.of("upstream", "audit", "downstream", "publish")));
    bench.server.step();
    assertThat(recorded()).as("%s after a new edge", pipeline).containsAllEntriesOf(before);
    bench.start(config(later(timing), "retired: [audit, load]\n")).server.step();
    assertThat(recorded()).as("%s after a later due", pipeline).containsAllEntriesOf(before);
    assertThat(
            hook.events("page").stream()
                .skip(pages)
                .flatMap(page -> Json.items(page.path("deadlines")))
                .map(one -> OffsetDateTime.parse(one.path("due").asText()).toEpochSecond())
                .toList())
        .as("%s pages about the past", pipeline)
        .noneMatch(due -> before.getOrDefault(due, NONE) != NONE);
  }

  private static Timing later(Timing timing) {
    if (timing instanceof Timing.Due due) {
      return new Timing.Due(
          due.clocks().stream().map(clock -> clock.plusMinutes(5)).sorted().toList(),
          null,
          0,
          due.cutoff());
    }
    return timing instanceof Timing.Within
        ? new Timing.Within(timing.window() + 300)
        : new Timing.Fresh(timing.window() + 300);
  }
}
