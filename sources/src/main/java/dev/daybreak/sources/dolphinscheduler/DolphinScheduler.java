package dev.daybreak.sources.dolphinscheduler;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.sources.common.Credentials;
import dev.daybreak.sources.common.SchedulerAccess;
import dev.daybreak.sources.common.SourceEntry;
import dev.daybreak.sources.common.TokenSupply;
import dev.daybreak.sources.common.UpdateBuilder;
import dev.daybreak.watch.port.source.ConfiguredSource;
import dev.daybreak.watch.port.source.Source;
import dev.daybreak.watch.port.source.SourceException;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.SourceUpdate;
import org.jspecify.annotations.Nullable;

/**
 * Polls DolphinScheduler. Its lists cannot be asked for what has changed, so each poll reads the
 * runs that started in a recent window.
 */
public final class DolphinScheduler implements Source {
  private static final long OVERLAP = 10 * MINUTE;
  private static final long DEFINITIONS_EVERY = 2 * MINUTE;

  /**
   * A forced success changes a row that started long ago, so a wide window is read now and then.
   */
  private static final long WIDE_EVERY = 3 * MINUTE;

  private static final long WIDE = 2 * DAY;

  private static final String HAD_WORKFLOWS = "had workflows";

  private final SchedulerAccess access;
  private final DolphinApi api;
  private final ScheduleParser schedules = new ScheduleParser();
  private @Nullable Workflows workflows;
  private WallClock clock;
  private long definedAt;
  private long wideAt;

  public DolphinScheduler(SchedulerAccess access) {
    this.access = access;
    api = new DolphinApi(access);
    clock = WallClock.of(access.zones().get(0));
  }

  @Override
  public SourceUpdate poll(SourceMemory memory, long now) {
    if (workflows == null || Math.abs(now - definedAt) >= DEFINITIONS_EVERY) {
      String zone = Json.first(api.get("/users/get-user-info"), "timeZone");
      clock = WallClock.of(zone.isEmpty() ? access.zones().get(0) : TimeParser.zoneNamed(zone));
      Workflows defined = new Workflows(api, access, schedules, now);
      if (defined.sourceGraph().tasks().isEmpty() && memory.fact(HAD_WORKFLOWS) != null) {
        throw new SourceException(SourcePhrase.NO_WORKFLOWS_LISTED.text());
      }
      workflows = defined;
      definedAt = now;
    }
    UpdateBuilder draft = new UpdateBuilder(memory, now);
    boolean wide = Math.abs(now - wideAt) >= WIDE_EVERY;
    for (long project : workflows.projects) {
      Long cursor = draft.fact("cursor " + project, Long.class);
      long oldest = now - access.historyDays() * DAY;
      long since =
          cursor == null
              ? oldest
              : Math.max(oldest, Math.min(cursor - OVERLAP, wide ? now - WIDE : now));
      draft.remember(
          "cursor " + project,
          new ProjectRuns(api, workflows, project, clock, access.zones().get(0), draft)
              .read(since));
    }
    wideAt = wide ? now : wideAt;
    if (!workflows.sourceGraph().tasks().isEmpty()) {
      draft.remember(HAD_WORKFLOWS, true);
    }
    return draft.with(workflows.sourceGraph());
  }

  /** Builds it from its entry in the configuration. */
  public static ConfiguredSource from(SourceEntry entry) {
    return entry.read(
        TokenSupply.KEYS,
        account -> credentials(account, entry.secrets()),
        20,
        DolphinScheduler::new,
        DolphinSteering::new);
  }

  private static Credentials credentials(YamlValue account, Secrets secrets) {
    if (!account.get("token_file").present() && !account.get("token_command").present()) {
      account.required("token", "\"${DOLPHINSCHEDULER_TOKEN}\"");
    }
    return new Credentials("", TokenSupply.read(account, secrets), "");
  }

  @Override
  public String logUrl(RunKey run, @Nullable Attempt attempt, SourceMemory memory) {
    DolphinSteering.WorkflowRun place =
        DolphinSteering.workflowRun(run, new UpdateBuilder(memory, 0));
    return place == null ? "" : api.runLink(place.project(), place.workflow());
  }
}
