package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.source.Update;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.sources.files.Row;
import dev.daybreak.sources.files.Table;
import dev.daybreak.sources.polling.Origin;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.sources.text.Vocabulary;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Reads CSV exports of Airflow's task_instance and dag_run tables. They hold no edges, so those are
 * inferred from times.
 */
public final class AirflowExport {
  /** A task that is queued this soon after another ends was released by it. */
  private static final long PROMPTLY = 2 * MINUTE;

  private final Stamps stamps = new Stamps(ZoneOffset.UTC, () -> null);
  private final Map<String, Origin> origins = new HashMap<>();
  private final Map<String, List<Attempt>> byRun = new LinkedHashMap<>();
  private final Map<String, Task> tasks = new TreeMap<>();
  private final Map<String, Integer> leftOut = new TreeMap<>();

  private AirflowExport() {}

  /** Times without an offset are in UTC, as Airflow stores them. */
  public static Update read(Path taskInstances, Path dagRuns, Charset encoding) {
    AirflowExport export = new AirflowExport();
    new Table(
            dagRuns,
            encoding,
            List.of("dag_id", "run_id"),
            List.of("logical_date", "execution_date", "run_after", "run_type"))
        .read(warning -> {}, export::addRun);
    new Table(
            taskInstances,
            encoding,
            List.of("task_id", "dag_id", "run_id", "state", "start_date", "end_date"),
            List.of("try_number", "max_tries", "map_index", "queued_dttm", "operator"))
        .read(warning -> {}, export::addInstance);
    List<String> notes =
        new ArrayList<>(
            List.of(
                "The tables hold no edges. Those inside each DAG were inferred from which task ended just before another began; check them, and add those between DAGs.",
                "The tables hold no schedules, owners or earlier tries. Schedules are learned from the runs."));
    export.leftOut.forEach((why, count) -> notes.add("Left out " + count + " " + why + "."));
    return new Update(
        export.byRun.values().stream().flatMap(List::stream).toList(),
        List.of(),
        new Layout(List.copyOf(export.tasks.values()), export.edges(), Map.of(), notes),
        Map.of());
  }

  private long time(Row row, String column) {
    return row.orElse(
        column, text -> stamps.parse(text).instant(WallClock.of(ZoneOffset.UTC)), NONE);
  }

  private void addRun(Row row) {
    long cycle =
        Stream.of("logical_date", "execution_date", "run_after")
            .mapToLong(column -> time(row, column))
            .filter(time -> time != NONE)
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the run has no logical_date, execution_date or run_after; export one of those columns"));
    String type =
        row.value("run_type").isEmpty()
            ? row.text("run_id").replaceFirst("__.*", "")
            : row.value("run_type");
    origins.put(
        AirflowApi.path(row.text("dag_id"), row.text("run_id")),
        new Origin(Cycle.at(cycle), Origins.trigger(type), 0, row.text("dag_id") + "."));
  }

  private void addInstance(Row row) {
    String run = AirflowApi.path(row.text("dag_id"), row.text("run_id"));
    Origin origin = origins.get(run);
    if (origin == null) {
      leftOut.merge("task instances whose run is not in the dag_run file", 1, Integer::sum);
      return;
    }
    row.orElse("state", Vocabulary.STATES::parse, State.WAITING);
    Instance one =
        new Instance(
            row.text("dag_id"),
            row.text("run_id"),
            row.text("task_id"),
            row.value("map_index").startsWith("-") ? -1 : row.orElse("map_index", Row::count, -1),
            row.value("state").toLowerCase(Locale.ROOT),
            row.orElse("try_number", Row::count, 0),
            row.orElse("max_tries", Row::count, 0),
            time(row, "queued_dttm"),
            time(row, "start_date"),
            time(row, "end_date"),
            0);
    byRun
        .computeIfAbsent(run, same -> new ArrayList<>())
        .add(one.attempt(origin, one.number(false), origin.trigger()));
    // Clearing raises max_tries, so the least is the task's own.
    Task task =
        new Task(
            one.name(),
            "",
            null,
            null,
            one.maxTries(),
            "",
            row.value("operator").contains("Sensor"),
            Rule.ALL_SUCCESS);
    tasks.merge(
        one.name(),
        task,
        (old, other) -> requireNonNull(old.retries()) <= one.maxTries() ? old : other);
  }

  /**
   * An edge is inferred where one task released another in some runs, and in no run ended after it
   * began.
   */
  private List<Edge> edges() {
    Map<Edge, Integer> released = new LinkedHashMap<>();
    Map<String, List<Map<String, long[]>>> runsOf = new HashMap<>();
    for (List<Attempt> rows : byRun.values()) {
      Map<String, long[]> spans = new HashMap<>();
      rows.stream()
          .filter(
              row ->
                  row.state() == State.SUCCESS
                      && row.timed()
                      && row.number() == 1
                      && row.trigger() != Trigger.BACKFILL)
          .forEach(
              row ->
                  spans.merge(
                      row.task(),
                      new long[] {
                        row.queued() == NONE ? row.start() : Math.min(row.queued(), row.start()),
                        row.end()
                      },
                      (one, other) ->
                          new long[] {Math.min(one[0], other[0]), Math.max(one[1], other[1])}));
      List<String> byEnd =
          spans.keySet().stream()
              .sorted(
                  Comparator.<String>comparingLong(task -> requireNonNull(spans.get(task))[1])
                      .thenComparingLong(task -> requireNonNull(spans.get(task))[0])
                      .thenComparing(task -> task))
              .toList();
      NavigableMap<Long, String> ended = new TreeMap<>();
      for (String task : byEnd) {
        long[] span = requireNonNull(spans.get(task));
        Map.Entry<Long, String> last = ended.floorEntry(span[0]);
        if (last != null && span[0] - last.getKey() <= PROMPTLY) {
          released.merge(Edge.of(last.getValue(), task), 1, Integer::sum);
        }
        ended.put(span[1], task);
        runsOf.computeIfAbsent(task, same -> new ArrayList<>()).add(spans);
      }
    }
    return released.keySet().stream()
        .filter(
            edge ->
                requireNonNull(runsOf.get(edge.downstream())).stream()
                    .allMatch(
                        spans -> {
                          long[] upstream = spans.get(edge.upstream());
                          return upstream == null
                              || upstream[1] <= requireNonNull(spans.get(edge.downstream()))[0];
                        }))
        .toList();
  }
}
