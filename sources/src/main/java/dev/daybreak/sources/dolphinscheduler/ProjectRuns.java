package dev.daybreak.sources.dolphinscheduler;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.sources.common.RunOrigin;
import dev.daybreak.sources.common.UpdateBuilder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns one poll of one project's workflow and task instances into attempts. */
final class ProjectRuns {
  private final DolphinApi api;
  private final Workflows workflows;
  private final long project;
  private final String path;
  private final WallClock clock;
  private final ZoneId teamZone;
  private final TimeParser timeParser;
  private final UpdateBuilder draft;
  private final Map<Long, JsonNode> instances = new TreeMap<>();
  private final Map<Long, List<JsonNode>> rows = new TreeMap<>();

  /** The API's times have no offset, and are on the {@code clock} of the token's user. */
  ProjectRuns(
      DolphinApi api,
      Workflows workflows,
      long project,
      WallClock clock,
      ZoneId teamZone,
      UpdateBuilder draft) {
    this.api = api;
    this.workflows = workflows;
    this.project = project;
    path = "/projects/" + project;
    this.clock = clock;
    this.teamZone = teamZone;
    timeParser = new TimeParser(clock.zone(), () -> null);
    this.draft = draft;
  }

  /**
   * Reads the instances that started since a time. Returns the earliest start of an unfinished
   * task, which the next poll must cover because lists can be filtered only by start.
   */
  long read(long since) {
    String window = "?startDate=" + dateTime(since) + "&endDate=" + dateTime(draft.now() + 2 * DAY);
    api.forEach(
        path + "/process-instances" + window,
        instance -> instances.put(instance.path("id").asLong(), instance));
    api.forEach(
        path + "/task-instances" + window,
        row ->
            rows.computeIfAbsent(
                    DolphinApi.field(row, "processInstanceId").asLong(), id -> new ArrayList<>())
                .add(
                    ((ObjectNode) row)
                        .retain(
                            "id",
                            "name",
                            "taskCode",
                            "state",
                            "flag",
                            "submitTime",
                            "startTime",
                            "endTime",
                            "retryTimes",
                            "maxRetryTimes")));
    instances.keySet().forEach(id -> rows.putIfAbsent(id, new ArrayList<>()));
    // A parent's id is lower than its sub-workflow's, so the parent's cycle is known first.
    rows.forEach(this::addInstance);
    return rows.values().stream()
        .flatMap(List::stream)
        .filter(
            row -> time(row, "endTime") == NONE && time(row, "startTime") != NONE && mayChange(row))
        .mapToLong(row -> time(row, "startTime"))
        .reduce(draft.now(), Math::min);
  }

  /**
   * A row that was failed over never gets an end. Another row takes its place, and its flag turns
   * to NO.
   */
  private static boolean mayChange(JsonNode row) {
    return !row.path("flag").asText().equals("NO") && !state(row.path("state").asText()).ended();
  }

  private String dateTime(long instant) {
    return HttpTransport.encode(clock.iso(instant).substring(0, 19).replace('T', ' '));
  }

  private long time(JsonNode object, String field) {
    String text = Json.first(object, field);
    return text.isEmpty() ? NONE : timeParser.parse(text).instant(clock);
  }

  private void addInstance(long id, List<JsonNode> own) {
    JsonNode instance =
        instances.containsKey(id)
            ? requireNonNull(instances.get(id))
            : api.find(path + "/process-instances/" + id);
    Workflow workflow = workflows.of(DolphinApi.field(instance, "processDefinitionCode").asLong());
    RunOrigin origin = draft.fact("run " + id, RunOrigin.class);
    // A dry run marks its tasks as successes without running them.
    if (workflow == null
        || instance.path("dryRun").asInt() == 1
        || (origin == null
            && Stream.of("isSubProcess", "isSubWorkflow")
                .anyMatch(field -> instance.path(field).asText().equals("YES")))) {
      return;
    }
    if (origin == null) {
      origin = origin(instance, workflow, own);
      draft.remember("run " + id, origin);
      if (origin.trigger() != Trigger.BACKFILL) {
        draft.remember(
            DolphinSteering.runOf(origin.prefix(), origin.cycle()),
            new DolphinSteering.WorkflowRun(project, id, 0));
      }
    }
    long restarted = instance.path("runTimes").asInt() > 1 ? time(instance, "restartTime") : NONE;
    for (JsonNode row :
        own.stream().sorted(Comparator.comparingLong(one -> one.path("id").asLong())).toList()) {
      addRow(row, origin, restarted);
      long node = row.path("taskCode").asLong();
      Workflow child =
          workflow.nodes().containsKey(node) ? workflows.of(workflow.childOf(node)) : null;
      if (child != null) {
        readSubWorkflowRun(row, child, origin);
      }
    }
    new SkippedTasks(workflow, origin, draft)
        .add(instance.path("state").asText().equals("SUCCESS"));
  }

  /**
   * A rerun overwrites the command's type and the start, but not the history of states or when
   * tasks were submitted.
   */
  private RunOrigin origin(JsonNode instance, Workflow workflow, List<JsonNode> own) {
    long scheduled = time(instance, "scheduleTime");
    String story =
        (Json.first(instance, "commandType")
                + Json.first(instance, "cmdTypeIfComplement")
                + Json.first(instance, "historyCmd")
                + Json.first(instance, "stateHistory"))
            .toLowerCase(Locale.ROOT);
    Trigger trigger =
        story.contains("complement")
            ? Trigger.BACKFILL
            : scheduled != NONE && !Json.first(instance, "commandType").equals("START_PROCESS")
                ? Trigger.SCHEDULED
                : Trigger.MANUAL;
    long began =
        Stream.concat(
                own.stream().map(row -> time(row, "submitTime")),
                Stream.of(time(instance, "startTime")))
            .filter(time -> time != NONE)
            .reduce(draft.now(), Math::min);
    long time = scheduled != NONE ? scheduled : began;
    // A backfill's date is typed as a midnight on the user's own clock.
    WallClock dates =
        trigger == Trigger.BACKFILL && clock.wall(time) % DAY == 0
            ? clock
            : WallClock.of(requireNonNullElse(workflow.zone(), teamZone));
    return new RunOrigin(
        workflow.dated(dates.day(draft.now()))
            ? Cycle.of(LocalDate.ofEpochDay(dates.day(time)))
            : Cycle.at(time),
        trigger,
        0,
        time,
        workflows.prefix(workflow));
  }

  /**
   * Reads the sub-workflow run that a task started, and gives it its parent's cycle. Such runs
   * appear in no list.
   */
  private void readSubWorkflowRun(JsonNode row, Workflow child, RunOrigin parent) {
    String key = "child " + row.path("id").asLong();
    long id =
        draft.fact(key, Long.class) != null
            ? 0
            : DolphinApi.field(
                    api.find(
                        path
                            + "/process-instances/query-sub-by-parent?taskId="
                            + row.path("id").asLong()),
                    "subProcessInstanceId")
                .asLong();
    if (id != 0) {
      draft.remember(key, id);
      String prefix = workflows.prefix(child, parent.prefix() + row.path("name").asText());
      draft.remember("run " + id, parent.withPrefix(prefix));
      DolphinSteering.WorkflowRun top =
          draft.fact(
              DolphinSteering.runOf(parent.prefix(), parent.cycle()),
              DolphinSteering.WorkflowRun.class);
      if (top != null && parent.trigger() != Trigger.BACKFILL) {
        draft.remember(DolphinSteering.runOf(prefix, parent.cycle()), top);
      }
    }
  }

  private void addRow(JsonNode json, RunOrigin origin, long restarted) {
    String word = json.path("state").asText();
    AttemptState state = state(word);
    if (state == AttemptState.FAILED
        && json.path("flag").asText().equals("YES")
        && json.path("retryTimes").asInt() < json.path("maxRetryTimes").asInt()) {
      state = AttemptState.RETRYING;
    }
    long queued = time(json, "submitTime");
    long start = state.compareTo(AttemptState.QUEUED) > 0 ? time(json, "startTime") : NONE;
    boolean backfill = origin.trigger() == Trigger.BACKFILL;
    String task = origin.prefix() + json.path("name").asText();
    List<Attempt> known =
        draft.run(task, origin.cycle()).stream()
            .filter(row -> (row.trigger() == Trigger.BACKFILL) == backfill)
            .toList();
    if (state.failure() && !backfill) {
      draft.remember(
          DolphinSteering.failureOf(task, origin.cycle()),
          new DolphinSteering.WorkflowRun(project, 0, json.path("id").asLong()));
    }
    // Rows have no attempt number, and a recovery overwrites the row: another start is another
    // attempt.
    Attempt same =
        known.stream()
            .filter(row -> row.queued() == queued && (row.start() == start || !row.state().ended()))
            .reduce((first, second) -> second)
            .orElse(null);
    boolean byHand =
        Vocabulary.forcedSuccess(word)
            || (restarted != NONE && Math.max(queued, start) >= restarted)
            || (same != null && same.trigger() == Trigger.MANUAL);
    int number =
        same != null ? same.number() : known.stream().mapToInt(Attempt::number).max().orElse(0) + 1;
    long end = state.ended() ? time(json, "endTime") : NONE;
    if (Vocabulary.forcedSuccess(word) && same != null) {
      // Forcing a success keeps the end time of the failure. The report landed only when it was
      // forced.
      end = same.state() == AttemptState.SUCCESS ? same.end() : draft.now();
    }
    Attempt row =
        new Attempt(
            task,
            origin.cycle(),
            number,
            "",
            state,
            byHand && !backfill ? Trigger.MANUAL : origin.trigger(),
            queued,
            start,
            end,
            NONE,
            origin.fired());
    draft.add(row);
    if (state == AttemptState.FAILED
        && (same == null || same.state() != AttemptState.FAILED)
        && json.path("flag").asText().equals("YES")) {
      draft.addError(row, () -> api.log(json.path("id").asLong()));
    }
  }

  /**
   * An unknown state, as from a newer release, counts as running, so that it is never mistaken for
   * finished.
   */
  private static AttemptState state(String word) {
    return Vocabulary.STATES.orElse(word, AttemptState.RUNNING);
  }
}
