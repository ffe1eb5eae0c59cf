package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.State;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.usual.TaskProfile;
import dev.daybreak.core.usual.Usual;
import org.jspecify.annotations.Nullable;

/** One run in a plan. Only {@link Planner} writes to it. */
public final class Node {
  static final Node[] NO_NODES = {};

  final int task;
  final long cycle;
  final TaskProfile profile;
  final @Nullable Run run;
  final Planner.View view;
  @Nullable Attempt attempt;
  Phase phase = Phase.WAITING;
  int index = -1;
  long gate = NONE;
  long origin;
  long day;
  long inputsEnded = NONE;
  long end = NONE;
  Node[] inputs = NO_NODES;
  Node[] waitsOn = NO_NODES;
  boolean firstIsEnough;
  boolean mustRunAgain;

  /** Whether it is stopped, or will never start because of a run that is. */
  boolean doomed;

  /** Whether it, or a run that it waits for, is stopped or has fallen behind its usual times. */
  boolean stalled;

  /** Whether it has left no row, and is taken to be on a branch that was not chosen. */
  boolean untaken;

  boolean awaitsParts;

  /** The next input to visit; -1 before the walk reaches it. */
  int cursor = -1;

  Node(int task, long cycle, TaskProfile profile, @Nullable Run run, Planner.View view) {
    this.view = view;
    this.task = task;
    this.cycle = cycle;
    this.profile = profile;
    this.run = run;
    this.attempt = run == null ? null : run.current();
  }

  public int task() {
    return task;
  }

  public long cycle() {
    return cycle;
  }

  /** The epoch day of its cycle. */
  public long day() {
    return day;
  }

  /** Its place in the plan, which is after all of its inputs. */
  public int index() {
    return index;
  }

  public TaskProfile profile() {
    return profile;
  }

  public Phase phase() {
    return phase;
  }

  public boolean finished() {
    return phase == Phase.FINISHED;
  }

  /** Its latest attempt; null if the scheduler has not created it. */
  public @Nullable Attempt attempt() {
    return attempt;
  }

  public int failures() {
    return run == null || attempt == null ? 0 : run.failures();
  }

  public long backlog() {
    return run == null ? 0 : run.backlog();
  }

  public long firstStart() {
    return run == null || attempt == null ? NONE : run.firstStart();
  }

  /** When its latest attempt started, or {@link Times#NONE}. */
  public long start() {
    return attempt == null || attempt.state().compareTo(State.QUEUED) <= 0 ? NONE : attempt.start();
  }

  /** When it finished, failed or stopped; otherwise {@link Times#NONE}. */
  public long end() {
    return end;
  }

  /** The time before which it never starts, or {@link Times#NONE}. */
  public long gate() {
    return gate;
  }

  /** The instant that its usual times count from. */
  public long origin() {
    return origin;
  }

  /** When its gate and its finished inputs let it start; {@link Times#NONE} if nothing says. */
  public long free() {
    return Math.max(gate, inputsEnded);
  }

  public long usualStart() {
    Usual usual = profile.usual();
    return usual == null ? NONE : origin + usual.start();
  }

  public long usualEnd() {
    Usual usual = profile.usual();
    return usual == null ? NONE : origin + usual.end();
  }

  /** The upstream runs that belong to it, finished or not. Do not change the array. */
  public Node[] inputs() {
    return inputs;
  }

  /** The upstream runs that it still waits for. Do not change the array. */
  public Node[] waitsOn() {
    return waitsOn;
  }

  /** Whether any one of the runs that it waits for is enough. */
  public boolean firstIsEnough() {
    return firstIsEnough;
  }

  /** Whether it was skipped, with a row that says so or without one. */
  public boolean skipped() {
    return finished() && (untaken || (attempt != null && attempt.state() == State.SKIPPED));
  }

  /** Whether it is a mapped task whose parts have all ended, but are far fewer than usual. */
  public boolean awaitsParts() {
    return awaitsParts;
  }

  /** Whether it ran before its upstream runs had succeeded, so that its success does not count. */
  public boolean mustRunAgain() {
    return mustRunAgain;
  }

  /** Whether it waits although nothing holds it back. */
  public boolean ready(long now) {
    return phase == Phase.WAITING && waitsOn.length == 0 && free() != NONE && free() <= now;
  }

  /** Whether the clock is running on it. */
  public boolean active(long now) {
    return phase == Phase.WAITING ? ready(now) : phase != Phase.FINISHED;
  }
}
