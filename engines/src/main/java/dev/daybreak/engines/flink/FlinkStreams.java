package dev.daybreak.engines.flink;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.source.Source;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.net.URI;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Streaming jobs as tasks. A run starts at its cycle, and succeeds when the job's watermark has
 * passed that and a checkpoint has committed it.
 */
public final class FlinkStreams implements Source {
  private static final long OLDEST_CYCLE = 2 * DAY;
  private static final long LONGEST_DEPLOYMENT = 5 * MINUTE;

  /**
   * If polls were further apart than this, the time at which the watermark passed a cycle is
   * unknown, and the model must not learn from it.
   */
  private static final long LONGEST_GAP = 5 * MINUTE;

  /** The {@code cycles} are on the wall clock of {@code zone}. */
  public record StreamTask(
      String task, String job, Schedule.Cron cycles, ZoneId zone, String owner) {}

  private final FlinkApi api;
  private final List<StreamTask> streams;
  private final Map<String, CommittedWatermark> committed = new HashMap<>();

  /**
   * When each earlier cycle was first seen unfinished. Flink may simply not have shown its
   * watermark yet.
   */
  private final Map<RunKey, Long> filledIn = new HashMap<>();

  /** For each stream, since when its job has been gone without having finished. */
  private final Map<String, Long> goneSince = new HashMap<>();

  private long polledAt = NONE;

  public FlinkStreams(URI url, ConnectionOptions options, List<StreamTask> streams) {
    api = new FlinkApi(url, options);
    this.streams = streams;
  }

  @Override
  public SourceUpdate poll(SourceMemory memory, long now) {
    List<JsonNode> jobs = api.jobs();
    committed.keySet().retainAll(jobs.stream().map(FlinkApi::path).collect(Collectors.toSet()));
    List<Attempt> rows = new ArrayList<>();
    List<Text> notes = new ArrayList<>();
    Map<String, Text> obstacles = new HashMap<>();
    filledIn.values().removeIf(at -> now - at > LONGEST_GAP);
    for (StreamTask stream : streams) {
      List<JsonNode> named =
          jobs.stream().filter(job -> job.path("name").asText().equals(stream.job())).toList();
      List<JsonNode> own = named.stream().filter(job -> !FlinkApi.hasEnded(job)).toList();
      long watermark =
          own.stream()
              .mapToLong(job -> committed(job).read(new FlinkJob(api, job)))
              .min()
              .orElseGet(() -> finishedAt(named));
      if (isGone(stream, own.isEmpty() && watermark == NONE, now)
          || own.stream().anyMatch(job -> committed(job).isBroken())) {
        obstacles.put(stream.task(), DiagnosisPhrase.JOB_IS_BROKEN.text());
      }
      boolean failed = own.isEmpty() || obstacles.containsKey(stream.task());
      if (watermark == NONE) {
        notes.add(
            DiagnosisPhrase.JOB_CANNOT_SUCCEED.text(
                stream.job(),
                own.isEmpty()
                    ? DiagnosisPhrase.NOT_RUNNING.text()
                    : DiagnosisPhrase.SHOWS_NO_WATERMARK.text(),
                stream.task()));
      }
      Map<Long, Attempt> known =
          Runs.winners(memory.attempts(stream.task(), now - OLDEST_CYCLE, now)).stream()
              .collect(
                  Collectors.toMap(
                      row -> row.cycle().second(),
                      row -> row,
                      BinaryOperator.maxBy(Comparator.comparingInt(Attempt::number))));
      WallClock clock = WallClock.of(stream.zone());
      LongStream.rangeClosed(clock.day(now - OLDEST_CYCLE), clock.day(now))
          .flatMap(
              day ->
                  IntStream.of(stream.cycles().clocksOn(day))
                      .mapToLong(second -> clock.instant(day * DAY + second)))
          .filter(cycle -> now - OLDEST_CYCLE <= cycle && cycle <= now)
          .distinct()
          .forEach(
              cycle -> {
                AttemptState state =
                    watermark != NONE && watermark >= cycle * 1000 - 1
                        ? AttemptState.SUCCESS
                        : failed ? AttemptState.FAILED : AttemptState.RUNNING;
                Attempt last = known.get(cycle);
                if (last == null
                    || (last.state() != AttemptState.SUCCESS && last.state() != state)) {
                  rows.add(row(stream, cycle, state, last, now));
                }
              });
    }
    polledAt = now;
    return new SourceUpdate(
        rows,
        List.of(),
        new SourceGraph(
            streams.stream()
                .map(
                    one ->
                        new Task(
                            one.task(),
                            one.owner(),
                            one.cycles(),
                            one.zone(),
                            0,
                            "",
                            false,
                            TriggerRule.ALL_SUCCESS))
                .toList(),
            List.of(),
            obstacles,
            notes),
        Map.of());
  }

  /** Whether a job has been missing for longer than a deployment takes. */
  private boolean isGone(StreamTask stream, boolean missing, long now) {
    if (!missing) {
      goneSince.remove(stream.task());
    }
    return missing
        && now - goneSince.computeIfAbsent(stream.task(), same -> now) >= LONGEST_DEPLOYMENT;
  }

  private CommittedWatermark committed(JsonNode job) {
    return committed.computeIfAbsent(FlinkApi.path(job), same -> new CommittedWatermark());
  }

  /**
   * When the last of some jobs came to the end of its input, or {@link Times#NONE}. A job that was
   * stopped with a savepoint is called finished too, but has not.
   */
  private long finishedAt(List<JsonNode> ended) {
    return ended.stream()
        .max(Comparator.comparingLong(job -> job.path("end-time").asLong()))
        .filter(
            job ->
                job.path("state").asText().equals("FINISHED")
                    && !api.get(FlinkApi.path(job) + "/checkpoints")
                        .at("/latest/savepoint")
                        .isObject())
        .map(job -> job.path("end-time").asLong())
        .orElse(NONE);
  }

  private Attempt row(
      StreamTask stream, long cycle, AttemptState state, @Nullable Attempt last, long now) {
    RunKey run = new RunKey(stream.task(), Cycle.at(cycle));
    if (last == null && state == AttemptState.RUNNING && now - cycle > LONGEST_GAP) {
      filledIn.put(run, now);
    } else if (filledIn.remove(run) != null && state == AttemptState.SUCCESS) {
      return new Attempt(
          stream.task(), run.cycle(), 1, "", state, Trigger.MANUAL, NONE, cycle, cycle, now);
    }
    boolean again = last != null && last.state() == AttemptState.FAILED;
    boolean unseen = polledAt == NONE || now - polledAt > LONGEST_GAP;
    boolean onTime =
        !again
            && (last == null
                ? now - cycle <= LONGEST_GAP || state != AttemptState.SUCCESS
                : last.trigger() == Trigger.SCHEDULED
                    && !(unseen && state == AttemptState.SUCCESS));
    long start = again ? now : last != null ? last.start() : onTime ? cycle : NONE;
    long end = state == AttemptState.RUNNING ? NONE : last == null && !onTime ? cycle : now;
    return new Attempt(
        stream.task(),
        Cycle.at(cycle),
        last == null ? 1 : last.number() + (again ? 1 : 0),
        "",
        state,
        onTime ? Trigger.SCHEDULED : Trigger.MANUAL,
        NONE,
        start,
        end,
        NONE);
  }
}
