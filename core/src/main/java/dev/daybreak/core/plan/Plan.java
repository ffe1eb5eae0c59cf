package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.usual.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The runs that some nights hang on, as of an instant, upstream ones first. */
public final class Plan {
  private final Model model;
  private final long now;
  private final List<PlannedOccurrence> goals = new ArrayList<>();
  private final List<Node> nodes;
  private final List<Node> looped;
  private final Links waits;
  private final int words;

  // For each node, one bit per goal: those it is upstream of, and those that still wait for it.
  private final long[] feeds;
  private final long[] holdsUp;
  private @Nullable Map<Planner.Key, Node> unfinished;

  /** What is still to run, and the finished runs right before it. */
  public static Plan of(Model model, List<Occurrence> nights, long now) {
    return new Plan(model, nights, now, false, false);
  }

  /** Also takes in the current run of every task, if the settings ask for findings on all. */
  public static Plan watching(Model model, List<Occurrence> nights, long now) {
    return new Plan(model, nights, now, false, model.settings().findings().allTasks());
  }

  /** One night with all that led up to it, landed or not. */
  public static Plan explaining(Model model, Occurrence occurrence, long now) {
    return new Plan(model, List.of(occurrence), now, true, false);
  }

  private Plan(Model model, List<Occurrence> nights, long now, boolean explain, boolean allTasks) {
    this.model = model;
    this.now = now;
    long[] landings = nights.stream().mapToLong(occurrence -> plainLanding(model, occurrence)).toArray();
    long earliest =
        IntStream.range(0, landings.length)
            .filter(i -> explain || landings[i] == NONE)
            .mapToLong(i -> nights.get(i).due())
            .min()
            .orElse(now);
    boolean deep =
        explain
            || nights.stream()
                .anyMatch(
                    occurrence ->
                        occurrence.targets().stream()
                            .anyMatch(
                                target ->
                                    target.task() >= 0 && strict(model, occurrence, target.task())));
    Planner planner =
        new Planner(
            model, now, earliest, nights.stream().mapToLong(Occurrence::due).max().orElse(now), deep);
    for (int i = 0; i < landings.length; i++) {
      boolean settled = landings[i] != NONE && !explain;
      goals.add(
          settled
              ? new PlannedOccurrence(i, nights.get(i), List.of(), landings[i])
              : goal(i, nights.get(i), planner));
    }
    for (int task = 0; allTasks && task < model.graph().size(); task++) {
      addCurrentRun(task, planner);
    }
    nodes = Collections.unmodifiableList(planner.nodes);
    looped = planner.looped;
    words = goals.size() / Long.SIZE + 1;
    waits = planner.waits;
    feeds = spread(planner.inputs);
    holdsUp = spread(waits);
  }

  private void addCurrentRun(int task, Planner planner) {
    TaskSchedule rhythm = model.schedules().of(task);
    TaskRuns runs = model.schedules().runs(task);
    long cycle = rhythm.latest(rhythm.dated() ? rhythm.clock().wall(now) : now, runs);
    if (cycle != NONE && model.origin(task, cycle) > now) {
      cycle = rhythm.latest(cycle - 1, runs);
    }
    if (cycle != NONE) {
      planner.add(task, cycle);
    }
  }

  /** When a night landed, or {@link Times#NONE}. */
  public static long landing(Model model, Occurrence occurrence, long now) {
    long plain = plainLanding(model, occurrence);
    if (plain != NONE) {
      return plain;
    }
    boolean allEnded =
        occurrence.targets().stream()
            .map(
                target ->
                    target.task() < 0
                        ? null
                        : model.schedules().runs(target.task()).find(target.cycle()))
            .allMatch(
                run ->
                    run != null
                        && run.current() != null
                        && (run.success() != null || run.current().state().finished()));
    return allEnded ? of(model, List.of(occurrence), now).goals().get(0).landed() : NONE;
  }

  /** The landing, if the promised runs' own rows settle it. */
  private static long plainLanding(Model model, Occurrence occurrence) {
    long landed = NONE;
    for (Occurrence.Target target : occurrence.targets()) {
      Run run =
          target.task() < 0 || strict(model, occurrence, target.task())
              ? null
              : model.schedules().runs(target.task()).find(target.cycle());
      Attempt success = run == null ? null : run.landing(occurrence.due(), NONE);
      if (success == null || success.ended() == NONE) {
        return NONE;
      }
      landed = Math.max(landed, success.ended());
    }
    return landed;
  }

  private static boolean strict(Model model, Occurrence occurrence, int task) {
    return model.graph().task(task).rule().hidesFailure()
        && !occurrence.deadline().allowFailedUpstream();
  }

  private PlannedOccurrence goal(int index, Occurrence occurrence, Planner planner) {
    List<Node> shared =
        occurrence.targets().stream()
            .filter(target -> target.task() >= 0)
            .map(target -> planner.add(target.task(), target.cycle()))
            .toList();
    boolean allSkipped = shared.stream().allMatch(Plan::skipped);
    boolean landed = shared.size() == occurrence.targets().size();
    long landing = NONE;
    List<Node> done = new ArrayList<>();
    List<Node> pending = new ArrayList<>();
    for (Node node : shared) {
      boolean strict = strict(model, occurrence, node.task);
      long soundFrom = strict ? Upstream.inputsSoundFrom(node) : NONE;
      Attempt success =
          node.run == null || node.attempt == null
              ? null
              : node.run.landing(occurrence.due(), soundFrom);
      if (success != null || (skipped(node) && !allSkipped)) {
        landing =
            Math.max(
                landing, success != null && success.ended() != NONE ? success.ended() : node.end);
        done.add(node);
        continue;
      }
      landed = false;
      boolean overFailure = soundFrom != NONE && (node.start() == NONE || node.start() < soundFrom);
      pending.add(
          node.finished() || overFailure ? planner.promisedView(node, skipped(node)) : node);
    }
    return new PlannedOccurrence(index, occurrence, landed ? done : pending, landed ? landing : NONE);
  }

  private static boolean skipped(Node node) {
    return node.finished() && node.attempt != null && node.attempt.state() == State.SKIPPED;
  }

  private long[] spread(Links links) {
    long[] bits = new long[nodes.size() * words];
    for (PlannedOccurrence goal : goals) {
      for (Node target : goal.open() ? goal.targets() : List.<Node>of()) {
        bits[target.index * words + goal.index() / Long.SIZE] |= 1L << goal.index();
      }
    }
    for (int i = nodes.size() - 1; i >= 0; i--) {
      for (int link = links.first(i); link < links.first(i + 1); link++) {
        for (int word = 0; word < words; word++) {
          bits[links.input(link) * words + word] |= bits[i * words + word];
        }
      }
    }
    return bits;
  }

  public Model model() {
    return model;
  }

  public long now() {
    return now;
  }

  public List<PlannedOccurrence> goals() {
    return Collections.unmodifiableList(goals);
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** What each run still waits for. */
  public Links waits() {
    return waits;
  }

  /** Whether a run is upstream of a night that has not landed. */
  public boolean feeds(Node node, PlannedOccurrence goal) {
    return (feeds[node.index * words + goal.index() / Long.SIZE] >>> goal.index() & 1) != 0;
  }

  /** Whether a night is still waiting for a run. */
  public boolean holdsUp(Node node, PlannedOccurrence goal) {
    boolean own = node.index < nodes.size() && nodes.get(node.index) == node;
    return own
        && (holdsUp[node.index * words + goal.index() / Long.SIZE] >>> goal.index() & 1) != 0;
  }

  /**
   * This plan's node for an unfinished run of another plan of the same instant; else that node
   * itself.
   */
  public Node own(Node other) {
    if (unfinished == null) {
      unfinished = new HashMap<>();
      for (Node node : nodes) {
        if (!node.finished()) {
          unfinished.put(new Planner.Key(node.task, node.cycle), node);
        }
      }
    }
    return other.finished()
        ? other
        : unfinished.getOrDefault(new Planner.Key(other.task, other.cycle), other);
  }

  public boolean holdsUpAny(Node node) {
    for (int word = 0; word < words; word++) {
      if (holdsUp[node.index * words + word] != 0) {
        return true;
      }
    }
    return false;
  }

  /** The indexes of the runs that any of some goals still wait for, upstream ones first. */
  public int[] awaitedBy(Collection<PlannedOccurrence> some) {
    long[] wanted = new long[words];
    some.forEach(goal -> wanted[goal.index() / Long.SIZE] |= 1L << goal.index());
    int[] awaited = new int[nodes.size()];
    int count = 0;
    for (int node = 0; node < awaited.length; node++) {
      for (int word = 0; word < words; word++) {
        if ((holdsUp[node * words + word] & wanted[word]) != 0) {
          awaited[count++] = node;
          break;
        }
      }
    }
    return Arrays.copyOf(awaited, count);
  }

  /** The goals upstream of which some run passes a test, by index. */
  public BitSet goalsFedBy(Predicate<Node> test) {
    long[] any = new long[words];
    for (Node node : nodes) {
      if (test.test(node)) {
        for (int word = 0; word < words; word++) {
          any[word] |= feeds[node.index * words + word];
        }
      }
    }
    return BitSet.valueOf(any);
  }

  /** Whether a promised task has no run at all, in any cycle. */
  public boolean neverRan(PlannedOccurrence goal) {
    return goal.occurrence().targets().stream()
        .anyMatch(target -> target.task() < 0 || model.schedules().runs(target.task()).size() == 0);
  }

  /** A run on a dependency loop that a night waits for, or null. */
  public @Nullable Node loopUnder(PlannedOccurrence goal) {
    return looped.stream().filter(node -> holdsUp(node, goal)).findFirst().orElse(null);
  }

  public String name(Node node) {
    return model.graph().name(node.task);
  }

  public RunKey key(Node node) {
    return new RunKey(name(node), model.schedules().of(node.task).cycle(node.cycle));
  }
}
