package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.usual.Model;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a run's success can be believed. It cannot if the run went ahead while an upstream
 * run of its cycle had failed or not ended, as a cron job does; and then nor can any success
 * downstream of it.
 */
public final class LandingEvidence {
  /** The {@link #soundFrom} of a run whose upstream trouble is not over. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Clocks of different machines disagree by this much. */
  private static final long SKEW = MINUTE;

  /** The same where the scheduler makes a task wait anyway, so that more doubt costs nothing. */
  private static final long WIDE_SKEW = 10 * MINUTE;

  private static final int REMEMBERED = 4;
  private static final int MOST_ODDITIES = 5;

  /**
   * What lies upstream of one run.
   *
   * @param soundFrom only an attempt that began from then on counts; NONE if any does
   * @param lastCycle the latest cycle whose rows went into this
   */
  private record Trace(
      long cycle, long soundFrom, List<Oddity> oddities, long lastCycle, long version) {}

  /** A run whose upstream runs are being read. */
  private static final class Visit {
    final int task;
    final long cycle;
    int edge;
    long soundFrom = NONE;
    long firstSound = NEVER;
    long lastCycle;
    List<Oddity> oddities = List.of();

    Visit(int task, long cycle, int edge) {
      this.task = task;
      this.cycle = cycle;
      this.edge = edge;
      lastCycle = cycle;
    }
  }

  private final Model model;
  private final Graph graph;
  private final TaskSchedules schedules;
  private final Runs runs;

  /** A few traces for each task. Decisions ask about the same cycles again and again. */
  private final @Nullable Trace[] traces;

  private final byte[] oldestTrace;

  /** For each promised task, the traces by cycle. Records and fresh deadlines ask about many. */
  private final Map<Integer, Map<Long, Trace>> promised = new HashMap<>();

  private final BitSet visiting = new BitSet();

  public LandingEvidence(Model model) {
    this.model = model;
    graph = model.graph();
    schedules = model.schedules();
    runs = schedules.runs();
    traces = new Trace[graph.size() * REMEMBERED];
    oldestTrace = new byte[graph.size()];
  }

  /** The run that a candidate stands for, or null if it has not appeared. */
  public @Nullable Run run(int task, Occurrence.Candidate candidate) {
    return candidate.firedByHand() == NONE
        ? schedules.of(task).run(candidate.cycle())
        : schedules.runs(task).find(candidate.cycle());
  }

  /** The success of a promised run that counts toward a due, or null. */
  public @Nullable Attempt success(
      Deadline deadline, long due, int task, Occurrence.Candidate candidate) {
    Run run = run(task, candidate);
    if (run == null || run.success() == null) {
      return null;
    }
    // Once data has been refreshed, running the task again does not make it older.
    long reopensBefore = deadline.timing() instanceof Timing.Fresh ? NONE : due;
    return run.landing(
        reopensBefore, deadline.allowFailedUpstream() ? NONE : soundFrom(task, candidate.cycle()));
  }

  /**
   * From when on an attempt of a run stood on finished inputs: NONE if always, or {@link #NEVER}.
   */
  public long soundFrom(int task, long cycle) {
    return graph.isRoot(task) ? NONE : trace(task, cycle).soundFrom();
  }

  /** The first few runs at or above a run that finished in a suspicious way. */
  public List<Oddity> oddities(int task, long cycle) {
    return with(
        trace(task, cycle).oddities(), Oddity.in(model, task, schedules.runs(task).find(cycle)));
  }

  private Trace trace(int task, long cycle) {
    if (!schedules.promised(task)) {
      return walk(task, cycle);
    }
    return promised
        .computeIfAbsent(task, same -> new HashMap<>())
        .compute(
            cycle, (same, known) -> known != null && isCurrent(known) ? known : walk(task, cycle));
  }

  private boolean isCurrent(Trace trace) {
    return !runs.changedSince(trace.version(), trace.lastCycle());
  }

  private Trace walk(int task, long cycle) {
    Trace known = remembered(task, cycle);
    if (known != null) {
      return known;
    }
    Deque<Visit> stack = new ArrayDeque<>();
    stack.push(begin(task, cycle));
    while (true) {
      Visit visit = stack.element();
      if (visit.edge < graph.endEdge(visit.task)) {
        Visit deeper = readEdge(visit);
        if (deeper != null) {
          stack.push(deeper);
        }
        continue;
      }
      Trace trace = finish(stack.pop());
      if (stack.isEmpty()) {
        return trace;
      }
    }
  }

  private Visit begin(int task, long cycle) {
    visiting.set(task);
    Rule rule = graph.task(task).rule();
    boolean runsOnFailure = rule == Rule.ONE_FAILED || rule == Rule.ALL_FAILED;
    return new Visit(task, cycle, runsOnFailure ? graph.endEdge(task) : graph.firstEdge(task));
  }

  private Trace finish(Visit visit) {
    visiting.clear(visit.task);
    boolean oneIsEnough = graph.task(visit.task).rule().needsOnlyOne();
    Trace trace =
        new Trace(
            visit.cycle,
            oneIsEnough ? Math.min(visit.soundFrom, visit.firstSound) : visit.soundFrom,
            visit.oddities,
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
      Trace trace = traces[place];
      if (trace != null && trace.cycle() == cycle) {
        return place;
      }
    }
    return -1;
  }

  private @Nullable Trace remembered(int task, long cycle) {
    int place = placeOf(task, cycle);
    Trace trace = place < 0 ? null : traces[place];
    return trace != null && isCurrent(trace) ? trace : null;
  }

  /**
   * Reads the visit's next edge, unless it returns an upstream run that has to be visited first.
   */
  private @Nullable Visit readEdge(Visit visit) {
    int upstream = graph.upstream(visit.edge);
    long[] cycles = inputs(visit);
    boolean sameCycle =
        cycles.length == 1 && graph.edge(visit.edge).plain() && !visiting.get(upstream);
    Trace above = sameCycle && !graph.isRoot(upstream) ? remembered(upstream, cycles[0]) : null;
    if (sameCycle && above == null && !graph.isRoot(upstream)) {
      return begin(upstream, cycles[0]);
    }
    for (long cycle : cycles) {
      Run input = schedules.runs(upstream).find(cycle);
      long soundFrom =
          inputSoundFrom(visit, cycle, input, above == null ? NONE : above.soundFrom());
      visit.soundFrom = Math.max(visit.soundFrom, soundFrom);
      visit.firstSound =
          input == null || input.success() == null
              ? visit.firstSound
              : Math.min(visit.firstSound, soundFrom);
      visit.lastCycle =
          Math.max(visit.lastCycle, Math.max(cycle, above == null ? NONE : above.lastCycle()));
      visit.oddities =
          sameCycle
              ? with(
                  with(visit.oddities, above == null ? List.of() : above.oddities()),
                  Oddity.in(model, upstream, input))
              : visit.oddities;
    }
    visit.edge++;
    return null;
  }

  /** Runs of other cycles count only where the task would start whatever became of them. */
  private long[] inputs(Visit visit) {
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

  /** From when on an attempt of the visited run could build on one input. */
  private long inputSoundFrom(Visit visit, long cycle, @Nullable Run input, long inputsOwn) {
    int task = visit.task;
    Rule rule = graph.task(task).rule();
    boolean overlaps = model.edges().overlaps(visit.edge);
    if (overlaps && !rule.hidesFailure() && !model.sensor(task)) {
      return NONE;
    }
    boolean ownClock = model.edges().hasOwnClock(task, visit.edge);
    // Such a task starts whether or not its inputs have ended, so its start proves nothing.
    boolean byClock =
        !model.sensor(task) && !model.arrives(task) && (ownClock || model.hasLearnedGate(task));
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
    if (current != null && current.state() == State.SKIPPED) {
      return inputsOwn == NEVER ? NEVER : NONE;
    }
    if (inputsOwn == NEVER
        || (input != null && (input.failures() > 0 || input.success() != null))) {
      return NEVER;
    }
    if (current == null || current.state() == State.WAITING) {
      boolean cannotWait = byClock && (ownClock || rule == Rule.ALL_DONE);
      return cannotWait && !overlaps && isExpected(graph.upstream(visit.edge), cycle)
          ? NEVER
          : NONE;
    }
    // A scheduler starts a task only after its inputs have ended, so their last event was lost.
    boolean vouchedFor =
        !byClock && !rule.hidesFailure() && (rule != Rule.ALL_SUCCESS || !schedules.promised(task));
    return overlaps || vouchedFor || rule == Rule.ALWAYS ? NONE : NEVER;
  }

  private boolean isExpected(int task, long cycle) {
    TaskRuns own = schedules.runs(task);
    return own.size() > 0 && cycle > own.cycle(0) && !model.edges().silentBranch(task);
  }

  private static List<Oddity> with(List<Oddity> some, List<Oddity> more) {
    if (some.isEmpty() || more.isEmpty() || some.size() >= MOST_ODDITIES) {
      return some.isEmpty() ? more : some;
    }
    return Stream.concat(some.stream(), more.stream()).distinct().limit(MOST_ODDITIES).toList();
  }
}
