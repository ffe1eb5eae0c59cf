package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.RunChanges;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a run's success can be believed. It cannot if the run went ahead while an upstream
 * run of its cycle had failed or not ended, as a cron job does; and then nor can any success
 * downstream of it.
 */
public final class LandingEvidence {
  /** The {@link #earliestValidStart} of a run whose upstream trouble is not over. */
  public static final long NEVER = Long.MAX_VALUE;

  /** The seconds by which the clocks of different machines may disagree. */
  private static final long SKEW = MINUTE;

  /**
   * A larger clock tolerance, used where the scheduler makes the task wait for its inputs anyway.
   */
  private static final long WIDE_SKEW = 10 * MINUTE;

  private static final int REMEMBERED = 4;
  private static final int MOST_SUSPECT_RUNS = 5;

  /**
   * What lies upstream of one run.
   *
   * @param earliestValidStart only an attempt that began from then on counts; NONE if any does
   * @param lastCycle the latest cycle whose rows went into this
   */
  private record UpstreamEvidence(
      long cycle,
      long earliestValidStart,
      List<SuspectRun> suspectRuns,
      long lastCycle,
      long version) {}

  /** A run whose upstream runs are being read. */
  private static final class PendingRun {
    final int task;
    final long cycle;
    int edge;
    long earliestValidStart = NONE;
    long firstValidStart = NEVER;
    long lastCycle;
    List<SuspectRun> suspectRuns = List.of();

    PendingRun(int task, long cycle, int edge) {
      this.task = task;
      this.cycle = cycle;
      this.edge = edge;
      lastCycle = cycle;
    }
  }

  private final Model model;
  private final Graph graph;
  private final TaskSchedules schedules;
  private final RunChanges runs;

  /**
   * Caches the evidence of a few cycles for each task, because decisions ask for them repeatedly.
   */
  private final @Nullable UpstreamEvidence[] traces;

  private final byte[] oldestTrace;

  /** Caches the evidence of every cycle of a promised task, because many of its cycles are read. */
  private final Map<Integer, Map<Long, UpstreamEvidence>> promised;

  /** The same cache for the snapshots of this model. It is shared between threads. */
  private final Map<Integer, Map<Long, UpstreamEvidence>> ofSnapshots;

  private final BitSet visiting = new BitSet();

  public LandingEvidence(Model model) {
    this(model, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }

  LandingEvidence over(Model snapshot) {
    return new LandingEvidence(snapshot, ofSnapshots, ofSnapshots);
  }

  private LandingEvidence(
      Model model,
      Map<Integer, Map<Long, UpstreamEvidence>> promised,
      Map<Integer, Map<Long, UpstreamEvidence>> ofSnapshots) {
    this.model = model;
    this.promised = promised;
    this.ofSnapshots = ofSnapshots;
    graph = model.graph();
    schedules = model.schedules();
    runs = schedules.changes();
    traces = new UpstreamEvidence[graph.size() * REMEMBERED];
    oldestTrace = new byte[graph.size()];
  }

  /** The run that a candidate stands for, or null if it has not appeared. */
  public @Nullable Run run(int task, Occurrence.Candidate candidate) {
    return candidate.firedByHand() == NONE
        ? schedules.of(task).run(candidate.cycle())
        : schedules.runs(task).find(candidate.cycle());
  }

  /** The success of a promised run that counts toward a due time, or null. */
  public @Nullable Attempt success(
      Deadline deadline, long due, int task, Occurrence.Candidate candidate) {
    Run run = run(task, candidate);
    if (run == null || run.success() == null) {
      return null;
    }
    // Once data has been refreshed, running the task again does not make it older.
    long reopensBefore = deadline.timing() instanceof Timing.Fresh ? NONE : due;
    return run.landing(
        reopensBefore,
        deadline.allowFailedUpstream() ? NONE : earliestValidStart(task, candidate.cycle()));
  }

  /**
   * The earliest start at which an attempt of this run had finished inputs: NONE if any start will
   * do, or {@link #NEVER} if none will.
   */
  public long earliestValidStart(int task, long cycle) {
    return graph.isRoot(task) ? NONE : trace(task, cycle).earliestValidStart();
  }

  /** The first few suspicious runs among this run and its upstream runs. */
  public List<SuspectRun> suspectRuns(int task, long cycle) {
    return with(
        trace(task, cycle).suspectRuns(),
        SuspectRun.in(model, task, schedules.runs(task).find(cycle)));
  }

  private UpstreamEvidence trace(int task, long cycle) {
    if (!schedules.promised(task)) {
      return walk(task, cycle);
    }
    Map<Long, UpstreamEvidence> byCycle =
        promised.computeIfAbsent(task, same -> new ConcurrentHashMap<>());
    UpstreamEvidence known = byCycle.get(cycle);
    if (known == null || !isCurrent(known)) {
      known = walk(task, cycle);
      byCycle.put(cycle, known);
    }
    return known;
  }

  private boolean isCurrent(UpstreamEvidence trace) {
    return trace.version() <= runs.version()
        && !runs.changedSince(trace.version(), trace.lastCycle());
  }

  private UpstreamEvidence walk(int task, long cycle) {
    UpstreamEvidence known = remembered(task, cycle);
    if (known != null) {
      return known;
    }
    Deque<PendingRun> stack = new ArrayDeque<>();
    stack.push(begin(task, cycle));
    while (true) {
      PendingRun visit = stack.element();
      if (visit.edge < graph.endEdge(visit.task)) {
        PendingRun deeper = readEdge(visit);
        if (deeper != null) {
          stack.push(deeper);
        }
        continue;
      }
      UpstreamEvidence trace = finish(stack.pop());
      if (stack.isEmpty()) {
        return trace;
      }
    }
  }

  private PendingRun begin(int task, long cycle) {
    visiting.set(task);
    TriggerRule rule = graph.task(task).rule();
    boolean runsOnFailure = rule == TriggerRule.ONE_FAILED || rule == TriggerRule.ALL_FAILED;
    return new PendingRun(task, cycle, runsOnFailure ? graph.endEdge(task) : graph.firstEdge(task));
  }

  private UpstreamEvidence finish(PendingRun visit) {
    visiting.clear(visit.task);
    boolean oneIsEnough = graph.task(visit.task).rule().needsOnlyOne();
    UpstreamEvidence trace =
        new UpstreamEvidence(
            visit.cycle,
            oneIsEnough
                ? Math.min(visit.earliestValidStart, visit.firstValidStart)
                : visit.earliestValidStart,
            visit.suspectRuns,
            visit.lastCycle,
            runs.version());
    int place = placeOf(visit.task, visit.cycle);
    if (place < 0) {
      place = visit.task * REMEMBERED + oldestTrace[visit.task];
      oldestTrace[visit.task] = (byte) ((oldestTrace[visit.task] + 1) % REMEMBERED);
    }
    traces[place] = trace;
    return trace;
  }

  private int placeOf(int task, long cycle) {
    for (int place = task * REMEMBERED; place < (task + 1) * REMEMBERED; place++) {
      UpstreamEvidence trace = traces[place];
      if (trace != null && trace.cycle() == cycle) {
        return place;
      }
    }
    return -1;
  }

  private @Nullable UpstreamEvidence remembered(int task, long cycle) {
    int place = placeOf(task, cycle);
    UpstreamEvidence trace = place < 0 ? null : traces[place];
    return trace != null && isCurrent(trace) ? trace : null;
  }

  /**
   * Reads the pending run's next edge and returns null, or returns an upstream run that must be
   * read first.
   */
  private @Nullable PendingRun readEdge(PendingRun visit) {
    int upstream = graph.upstream(visit.edge);
    long[] cycles = inputs(visit);
    boolean sameCycle =
        cycles.length == 1 && graph.edge(visit.edge).plain() && !visiting.get(upstream);
    UpstreamEvidence above =
        sameCycle && !graph.isRoot(upstream) ? remembered(upstream, cycles[0]) : null;
    if (sameCycle && above == null && !graph.isRoot(upstream)) {
      return begin(upstream, cycles[0]);
    }
    for (long cycle : cycles) {
      Run input = schedules.runs(upstream).find(cycle);
      long earliestValidStart =
          earliestStartOnInput(
              visit, cycle, input, above == null ? NONE : above.earliestValidStart());
      visit.earliestValidStart = Math.max(visit.earliestValidStart, earliestValidStart);
      visit.firstValidStart =
          input == null || input.success() == null
              ? visit.firstValidStart
              : Math.min(visit.firstValidStart, earliestValidStart);
      visit.lastCycle =
          Math.max(visit.lastCycle, Math.max(cycle, above == null ? NONE : above.lastCycle()));
      visit.suspectRuns =
          sameCycle
              ? with(
                  with(visit.suspectRuns, above == null ? List.of() : above.suspectRuns()),
                  SuspectRun.in(model, upstream, input))
              : visit.suspectRuns;
    }
    visit.edge++;
    return null;
  }

  /**
   * The upstream cycles to check on the current edge. Older cycles matter only if the task would
   * start whatever their outcome.
   */
  private long[] inputs(PendingRun visit) {
    if (schedules.sameCycle(visit.edge)) {
      return new long[] {visit.cycle};
    }
    boolean goesAhead =
        graph.task(visit.task).rule().hidesFailure()
            || (model.edges().hasOwnClock(visit.task, visit.edge) && !model.sensor(visit.task));
    boolean several =
        schedules.of(visit.task).dated() && schedules.of(graph.upstream(visit.edge)).frequent();
    LongStream.Builder cycles = LongStream.builder();
    if (goesAhead || (graph.edge(visit.edge).plain() && !several)) {
      schedules.inputs(visit.task, visit.cycle, visit.edge, cycles);
    }
    long firedBefore =
        schedules.of(visit.task).firingOf(visit.cycle).scheduled()
            - schedules.of(visit.task).step();
    TaskSchedule upstream = schedules.of(graph.upstream(visit.edge));
    return cycles
        .build()
        .filter(
            cycle ->
                goesAhead
                    || cycle == visit.cycle
                    || upstream.firingOf(cycle).scheduled() > firedBefore)
        .toArray();
  }

  /** The earliest start at which an attempt of the pending run could have used one input. */
  private long earliestStartOnInput(
      PendingRun visit, long cycle, @Nullable Run input, long inputsOwn) {
    int task = visit.task;
    TriggerRule rule = graph.task(task).rule();
    // A run inside a task stands on that task's inputs, whatever becomes of the task itself.
    if (graph.host(task) == graph.upstream(visit.edge)) {
      return inputsOwn;
    }
    boolean overlaps = model.edges().overlaps(visit.edge);
    if (overlaps && !rule.hidesFailure() && !model.sensor(task)) {
      return NONE;
    }
    // Nothing makes a run inside one task wait for a run inside another, such as dbt test for dbt
    // run.
    boolean ownClock =
        model.edges().hasOwnClock(task, visit.edge)
            || (graph.host(task) >= 0
                && graph.host(task) != graph.host(graph.upstream(visit.edge)));
    // Such a task starts whether or not its inputs have ended, so its start proves nothing.
    boolean byClock =
        !model.sensor(task)
            && !model.arrives(task)
            && (ownClock || model.hasLearnedEarliestStart(task));
    Attempt success =
        input == null || input.success() == null ? null : input.landing(NONE, inputsOwn);
    if (success != null) {
      boolean troubled = requireNonNull(input).failures() > 0 || !success.equals(input.success());
      if (model.sensor(task) || success.ended() == NONE) {
        return NONE;
      }
      return (byClock && !overlaps) || (troubled && rule.hidesFailure())
          ? success.ended() - SKEW
          : troubled ? success.opened() - WIDE_SKEW : NONE;
    }
    if (input != null && input.backfilled() != NONE) {
      return NONE;
    }
    Attempt current = input == null ? null : input.current();
    if (current != null && current.state() == AttemptState.SKIPPED) {
      return inputsOwn == NEVER ? NEVER : NONE;
    }
    if (inputsOwn == NEVER
        || (input != null && (input.failures() > 0 || input.success() != null))) {
      return NEVER;
    }
    if (current == null || current.state() == AttemptState.WAITING) {
      boolean cannotWait = byClock && (ownClock || rule == TriggerRule.ALL_DONE);
      return cannotWait && !overlaps && isExpected(graph.upstream(visit.edge), cycle)
          ? NEVER
          : NONE;
    }
    // A scheduler starts a task only after its inputs have ended, so their last event was lost.
    boolean vouchedFor =
        !byClock
            && !rule.hidesFailure()
            && (rule != TriggerRule.ALL_SUCCESS || !schedules.promised(task));
    return overlaps || vouchedFor || rule == TriggerRule.ALWAYS ? NONE : NEVER;
  }

  private boolean isExpected(int task, long cycle) {
    TaskRuns own = schedules.runs(task);
    return own.size() > 0 && cycle > own.cycle(0) && !model.edges().silentBranch(task);
  }

  private static List<SuspectRun> with(List<SuspectRun> some, List<SuspectRun> more) {
    if (some.isEmpty() || more.isEmpty() || some.size() >= MOST_SUSPECT_RUNS) {
      return some.isEmpty() ? more : some;
    }
    return Stream.concat(some.stream(), more.stream()).distinct().limit(MOST_SUSPECT_RUNS).toList();
  }
}
