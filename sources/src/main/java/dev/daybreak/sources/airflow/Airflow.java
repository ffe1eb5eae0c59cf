package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.sources.common.RunOrigin;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.sources.common.SourceEntry;
import dev.daybreak.sources.common.UpdateBuilder;
import dev.daybreak.watch.port.source.ConfiguredSource;
import dev.daybreak.watch.port.source.Source;
import dev.daybreak.watch.port.source.SourceException;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Polls Airflow for what has changed. A poll that finds no change takes two requests. */
public final class Airflow implements Source {
  /**
   * Each poll overlaps the last by this many seconds, to catch slow commits. Replies do not say
   * when a row changed, so the cursor is a clock time.
   */
  private static final long OVERLAP = 30;

  /**
   * A change can be missed between two result pages, so unfinished runs are read again in full at
   * this interval.
   */
  private static final long REREAD_EVERY = 5 * MINUTE;

  private static final int MOST_REREAD = 50;

  /** The attempts of a second run for one cycle are numbered from 101. */
  static final int ATTEMPTS_PER_RUN = 100;

  private static final String CURSOR = "cursor";

  private final SchedulerAccess access;
  private final AirflowApi api;
  private final AirflowCatalog catalogue;
  private final DagRunOrigins origins;
  private final SensorOffsets offsets;
  private final Timetables timetables;
  private long rereadAt = NONE;

  public Airflow(SchedulerAccess access) {
    this.access = access;
    api = new AirflowApi(access);
    catalogue = new AirflowCatalog(api);
    origins = new DagRunOrigins(api, catalogue, access.prefix());
    offsets = new SensorOffsets(api);
    timetables = new Timetables(access.zones());
  }

  @Override
  public SourceUpdate poll(SourceMemory memory, long now) {
    try {
      api.connect();
      return read(new UpdateBuilder(memory, now));
    } catch (SourceException e) {
      api.disconnect();
      throw e;
    }
  }

  private SourceUpdate read(UpdateBuilder draft) {
    String cursorKey = CURSOR + " " + access.url() + " " + access.prefix();
    Long cursor = draft.fact(cursorKey, Long.class);
    long oldest = draft.now() - access.historyDays() * DAY;
    String since =
        "?updated_at_gte="
            + HttpTransport.encode(
                Instant.ofEpochSecond(cursor == null ? oldest : Math.max(oldest, cursor - OVERLAP))
                    .toString());
    Map<String, JsonNode> runs = new LinkedHashMap<>();
    long began = System.nanoTime();
    api.forEach(
        "/dags/~/dagRuns" + since + "&order_by=id",
        "dag_runs",
        run ->
            runs.put(
                path(run), ((ObjectNode) run).without(List.of("conf", "dag_versions", "note"))));
    draft.remember(
        cursorKey,
        api.date() == NONE
            ? draft.now()
            : api.date() - (System.nanoTime() - began) / 1_000_000_000);
    Map<String, TaskInstance> instances = new LinkedHashMap<>();
    Consumer<JsonNode> keep =
        json -> {
          TaskInstance one = TaskInstance.of(json);
          instances.put(one.path() + " " + one.mapIndex(), one);
        };
    api.forEach(
        "/dags/~/dagRuns/~/taskInstances" + since + (api.second() ? "" : "&order_by=id"),
        "task_instances",
        keep);
    if (cursor != null && (rereadAt == NONE || Math.abs(draft.now() - rereadAt) >= REREAD_EVERY)) {
      rereadOpenRuns(runs.values(), keep);
      rereadAt = draft.now();
    }
    List<TaskInstance> all =
        instances.values().stream().sorted(Comparator.comparingLong(TaskInstance::start)).toList();
    runs.values().forEach(timetables::learn);
    catalogue.refresh(all, draft);
    origins.learn(runs.values(), all);
    add(all, draft);
    return draft.with(
        new AirflowGraph(api, access, catalogue)
            .sourceGraph(timetables, sensor -> offsets.of(sensor, draft)));
  }

  private static String path(JsonNode run) {
    return AirflowApi.path(run.path("dag_id").asText(), run.path("dag_run_id").asText());
  }

  private void rereadOpenRuns(Collection<JsonNode> changed, Consumer<JsonNode> keep) {
    Set<String> open =
        changed.stream()
            .map(Airflow::path)
            .limit(MOST_REREAD)
            .collect(Collectors.toCollection(LinkedHashSet::new));
    api.get("/dags/~/dagRuns?state=running&order_by=-id&limit=" + MOST_REREAD)
        .path("dag_runs")
        .forEach(run -> open.add(path(run)));
    open.forEach(
        run ->
            api.forEach(
                run + "/taskInstances?" + (api.second() ? "" : "order_by=id"),
                "task_instances",
                keep));
  }

  private void add(List<TaskInstance> instances, UpdateBuilder draft) {
    Map<String, Runnable> sensors = new LinkedHashMap<>();
    for (TaskInstance one : instances) {
      RunOrigin origin = origins.of(one.dag(), one.run(), draft);
      if (origin == null) {
        continue;
      }
      addAttempts(one, origin, draft);
      CrossDagLink link = catalogue.links.get(one.name());
      Dag other = link == null || link.triggers() ? null : catalogue.dags.get(link.dag());
      if (link != null
          && other != null
          && origin.trigger() == Trigger.SCHEDULED
          && one.start() != NONE) {
        // Only each sensor's latest instance is looked at, and only once all the rows are in.
        sensors.put(
            one.name(),
            () ->
                offsets.learn(
                    one,
                    origin,
                    other.awaitedBy(link).stream()
                        .map(task -> access.prefix() + link.dag() + "." + task)
                        .toList(),
                    draft));
      }
    }
    sensors.values().forEach(Runnable::run);
  }

  private void addAttempts(TaskInstance one, RunOrigin origin, UpdateBuilder draft) {
    int base = origin.earlier() * ATTEMPTS_PER_RUN;
    int retries = catalogue.retries(one);
    Attempt current =
        one.attempt(origin, base + one.number(api.countsTriesAtStart()), origin.trigger());
    List<Attempt> known =
        draft.run(current.task(), current.cycle()).stream()
            .filter(
                row ->
                    row.withNumber(current.number()).sameAttempt(current)
                        && row.number() > base
                        && row.number() <= base + ATTEMPTS_PER_RUN)
            .toList();
    if (known.stream().filter(row -> row.number() < current.number() && row.state().ended()).count()
        < current.number() - base - 1) {
      for (JsonNode json :
          api.find(one.path() + (one.mapIndex() < 0 ? "" : "/" + one.mapIndex()) + "/tries")
              .path("task_instances")) {
        TaskInstance past = TaskInstance.of(json);
        if (past.tries() > 0 && base + past.tries() < current.number()) {
          draft.add(
              past.attempt(
                  origin,
                  base + past.tries(),
                  trigger(origin, past.cleared(retries) && past.tries() > 1)));
        }
      }
    }
    known.stream()
        .filter(row -> row.number() < current.number() && row.state() == AttemptState.RETRYING)
        .forEach(row -> draft.add(row.with(AttemptState.FAILED, row.start(), row.end(), NONE)));
    // A cleared task that is then skipped or marked gets no new try, but it does end the attempt
    // that waited.
    int number = known.stream().mapToInt(Attempt::number).reduce(current.number(), Math::max);
    Attempt before = known.stream().filter(row -> row.number() == number).findFirst().orElse(null);
    boolean marked =
        current.state() == AttemptState.SUCCESS
            && (one.tries() == 0
                || (before != null
                    && (before.state().failure()
                        || (before.trigger() == Trigger.MANUAL
                            && before.state() == AttemptState.SUCCESS))));
    // Airflow says up_for_retry when it will retry. So a task that is failed with tries left will
    // not be retried, and is treated like a failed manual try.
    boolean givenUp = current.state() == AttemptState.FAILED && one.tries() <= one.maxTries();
    Attempt row =
        one.attempt(
            origin,
            number,
            trigger(origin, marked || givenUp || (one.cleared(retries) && number - base > 1)));
    if (before != null
        && row.state() == AttemptState.RUNNING
        && before.state() == AttemptState.RUNNING
        && before.start() != NONE) {
      // A sensor in reschedule mode shows a new start for each poke. Keep the first one.
      return;
    }
    draft.add(row);
  }

  private static Trigger trigger(RunOrigin origin, boolean byHand) {
    return byHand && origin.trigger() == Trigger.SCHEDULED ? Trigger.MANUAL : origin.trigger();
  }

  /** Builds it from its entry in the configuration. */
  public static ConfiguredSource from(SourceEntry entry) {
    return entry.read(
        "username password token",
        account -> credentials(account, entry.secrets()),
        10,
        Airflow::new,
        AirflowSteering::new);
  }

  private static SourceEntry.Credentials credentials(YamlValue account, Secrets secrets) {
    return account.get("username").present() || account.get("password").present()
        ? new SourceEntry.Credentials(
            secrets.text(account.required("username", "monitor")),
            secrets.required(account, "password"))
        : new SourceEntry.Credentials("", secrets.header(account.get("token")));
  }
}
