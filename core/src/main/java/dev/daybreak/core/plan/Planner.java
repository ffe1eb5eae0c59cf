package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.usual.Model;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks up from the promised runs, without recursion, and works out each run's phase. */
final class Planner {
  /** A missing run this much older than a night is no longer waited for. */
  private static final long OLDEST_MISSING = 66 * DAY;

  /** Edges with positive offsets can lead round a loop into the future without end. */
  private static final long FURTHEST_AHEAD = 35 * DAY;

  record Key(int task, long cycle) {}

  private final Model model;
  private final Graph graph;
  private final TaskSchedules schedules;
  private final long now;
  private final Node[] firstOfTask;
  private final Map<Key, Node> others = new HashMap<>();
  private final Deque<Node> stack = new ArrayDeque<>();
  private final List<Node> found = new ArrayList<>();
  private final long earliestDue;
  private final long latestDue;
  private final boolean deep;

  final List<Node> nodes = new ArrayList<>();
  final Links inputs = new Links();
  final Links waits = new Links();

  /** The runs at which the walk met its own trail. The edge that closed the loop is ignored. */
  final List<Node> looped = new ArrayList<>();

  /** Unless {@code deep}, the walk stops at finished runs. */
  Planner(Model model, long now, long earliestDue, long latestDue, boolean deep) {
    this.deep = deep;
    this.model = model;
    this.graph = model.graph();
    this.schedules = model.schedules();
    this.now = now;
    this.earliestDue = earliestDue;
    this.latestDue = latestDue;
    firstOfTask = new Node[graph.size()];
  }

  /** Adds a run and everything that it hangs on. */
  Node add(int task, long cycle) {
    Node top = node(task, cycle, schedules.runs(task).find(cycle));
    if (top.index < 0) {
      stack.push(top);
    }
    while (!stack.isEmpty()) {
      Node node = stack.element();
      if (node.cursor < 0) {
        node.cursor = 0;
        node.inputs = inputs(node);
      }
      if (node.cursor == node.inputs.length) {
        settle(stack.pop());
        continue;
      }
      Node input = node.inputs[node.cursor];
      if (input.cursor >= 0 && input.index < 0) {
        looped.add(node);
        node.inputs = Upstream.filter(node.inputs, other -> other != input);
        continue;
      }
      node.cursor++;
      if (input.index < 0) {
        stack.push(input);
      }
    }
    return top;
  }

  private Node node(int task, long cycle, @Nullable Run run) {
    Node first = firstOfTask[task];
    if (first == null) {
      firstOfTask[task] = new Node(task, cycle, model.profile(task, cycle), run);
      return firstOfTask[task];
    }
    return first.cycle == cycle
        ? first
        : others.computeIfAbsent(
            new Key(task, cycle), key -> new Node(task, cycle, model.profile(task, cycle), run));
  }

  private Node[] inputs(Node node) {
    Attempt attempt = node.attempt;
    Rule rule = graph.task(node.task).rule();
    long ended = attempt != null && attempt.state().finished() ? attempt.ended() : NONE;
    // What a run of an earlier night waited for no longer explains anything.
    if (ended != NONE && (!deep || ended < earliestDue - (rule.hidesFailure() ? 2 * DAY : DAY))) {
      return Node.NO_NODES;
    }
    if (attempt == null && backfillStandsIn(node) != NONE) {
      return Node.NO_NODES;
    }
    boolean wentAhead = ended != NONE || (node.start() != NONE && !model.sensor(node.task));
    boolean skipMissing = wentAhead && !rule.hidesFailure();
    found.clear();
    for (int edge = graph.firstEdge(node.task); edge < graph.endEdge(node.task); edge++) {
      int upstream = graph.upstream(edge);
      if (schedules.sameCycle(edge)) {
        addInput(upstream, node.cycle, skipMissing, true);
      } else {
        boolean plain = graph.edge(edge).plain();
        schedules.inputs(
            node.task,
            node.cycle,
            edge,
            cycle -> addInput(upstream, cycle, skipMissing, plain && cycle > node.cycle - DAY));
      }
    }
    return found.toArray(new Node[found.size()]);
  }

  private void addInput(int task, long cycle, boolean skipMissing, boolean sameNight) {
    Node known = firstOfTask[task];
    Run run = known != null && known.cycle == cycle ? known.run : schedules.runs(task).find(cycle);
    if (run != null || (!skipMissing && awaited(task, cycle, sameNight))) {
      found.add(node(task, cycle, run));
    }
  }

  /** A run from before its task's history began cannot be called missing. */
  private boolean awaited(int task, long cycle, boolean sameNight) {
    return (sameNight || inHistory(task, cycle))
        && cycle >= earliestDue - OLDEST_MISSING
        && cycle <= latestDue + FURTHEST_AHEAD;
  }

  private boolean inHistory(int task, long cycle) {
    TaskRuns runs = schedules.runs(task);
    return runs.size() > 0
        ? cycle >= runs.cycle(0)
        : model.origin(task, cycle) >= schedules.runs().firstTime();
  }

  /**
   * A backfill cannot land a deadline, but a scheduler does take it in place of a run that failed
   * or never came. Returns when it succeeded, or NONE.
   */
  private long backfillStandsIn(Node node) {
    if (node.run == null) {
      return NONE;
    }
    long backfilled = node.run.backfilled();
    long tooEarly =
        node.attempt != null
            ? node.attempt.ended()
            : Math.max(model.gate(node.task, node.cycle), model.origin(node.task, node.cycle));
    return backfilled > tooEarly ? backfilled : NONE;
  }

  private void settle(Node node) {
    node.gate = model.gate(node.task, node.cycle);
    node.origin = model.origin(node.task, node.cycle);
    node.day = schedules.of(node.task).day(node.cycle);
    Upstream.await(node, graph.task(node.task).rule());
    node.phase = phase(node);
    if (node.phase == Phase.RUNNING || node.phase == Phase.FINISHED) {
      node.waitsOn = Node.NO_NODES;
      node.doomed = false;
    }
    node.doomed |= node.phase == Phase.STOPPED;
    Upstream.traceFailures(node);
    place(node);
  }

  private void place(Node node) {
    node.index = nodes.size();
    nodes.add(node);
    inputs.add(node.inputs);
    waits.add(node.waitsOn);
  }

  private Phase phase(Node node) {
    Attempt attempt = node.attempt;
    if (attempt == null || attempt.state() == State.FAILED || attempt.state() == State.KILLED) {
      node.end = backfillStandsIn(node);
      if (attempt == null || node.end != NONE) {
        return node.end == NONE ? Phase.WAITING : Phase.FINISHED;
      }
    }
    if (attempt.state().ended() || attempt.state() == State.PAUSED) {
      node.end = attempt.ended();
      if (node.end == NONE && (node.waitsOn.length > 0 || node.free() > now)) {
        // A row without times counts from when its upstream runs ended; until then it is not known.
        node.attempt = null;
        return Phase.WAITING;
      }
      node.end =
          node.end != NONE
              ? node.end
              : node.free() != NONE ? node.free() : Math.min(now, node.origin);
    }
    return switch (attempt.state()) {
      case WAITING, QUEUED -> {
        // A run that was cleared, or is queued again, has been free only since then.
        if (attempt.number() > 1 || node.firstStart() != NONE) {
          node.inputsEnded = Math.max(node.inputsEnded, Math.max(attempt.opened(), lastEnd(node)));
        }
        yield Phase.WAITING;
      }
      case RUNNING -> model.sensor(node.task) ? Phase.WAITING : Phase.RUNNING;
      case RETRYING, FAILED ->
          model.recoveries().willRetry(node.task, attempt) ? Phase.RETRYING : Phase.STOPPED;
      case PAUSED, KILLED -> Phase.STOPPED;
      case SUCCESS, SKIPPED -> Phase.FINISHED;
    };
  }

  private static long lastEnd(Node node) {
    return requireNonNull(node.run).rows().stream()
        .filter(row -> row.state().ended() && row.trigger() != Trigger.BACKFILL)
        .mapToLong(Attempt::ended)
        .max()
        .orElse(NONE);
  }

  /**
   * A promised run as one deadline sees it, where that differs from how its downstream runs do: it
   * was skipped or only backfilled, or its rule lets it run over a failure.
   */
  Node promisedView(Node shared, boolean skipped) {
    Node view = new Node(shared.task, shared.cycle, shared.profile, shared.run);
    view.gate = shared.gate;
    view.origin = shared.origin;
    view.day = shared.day;
    view.inputs = shared.inputs;
    view.attempt = shared.attempt;
    Upstream.inheritFailures(view);
    Node failed = view.unsoundBecause;
    if (failed != null && !failed.finished() && !Arrays.asList(view.inputs).contains(failed)) {
      view.inputs =
          Stream.concat(Arrays.stream(view.inputs), Stream.of(failed)).toArray(Node[]::new);
    }
    Upstream.await(view, Rule.ALL_SUCCESS);
    Attempt attempt = view.attempt;
    if (attempt != null && (skipped || attempt.state().failure())) {
      view.end = attempt.ended() == NONE ? shared.end : attempt.ended();
      view.phase = shared.phase == Phase.RETRYING ? Phase.RETRYING : Phase.STOPPED;
    } else if (shared.start() != NONE || shared.finished()) {
      view.mustRunAgain = attempt != null;
      view.inputsEnded =
          Math.max(view.inputsEnded, attempt == null ? NONE : Math.max(shared.start(), shared.end));
      view.attempt = null;
    }
    place(view);
    return view;
  }
}
