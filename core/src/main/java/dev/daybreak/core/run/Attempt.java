package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;

/**
 * One try at a run, as one row reported it. Times that have not happened are {@link Times#NONE}.
 *
 * @param part the shard of a mapped task, or empty
 * @param fired when the scheduler fired its run, if it says
 */
public record Attempt(
    String task,
    Cycle cycle,
    int number,
    String part,
    AttemptState state,
    Trigger trigger,
    long queued,
    long start,
    long end,
    long observed,
    long fired) {
  /** A start that is further ahead of its cycle than this is a mistake in the row. */
  public static final long LONGEST_LEAD = 7 * DAY;

  /** An attempt whose source does not say when its run was fired. */
  public Attempt(
      String task,
      Cycle cycle,
      int number,
      String part,
      AttemptState state,
      Trigger trigger,
      long queued,
      long start,
      long end,
      long observed) {
    this(task, cycle, number, part, state, trigger, queued, start, end, observed, NONE);
  }

  /**
   * A poll is dated when it begins, so a row's times can be later than {@code observed}. Move it up
   * to match.
   */
  public Attempt {
    observed = observed == NONE ? NONE : Math.max(Math.max(observed, queued), Math.max(start, end));
  }

  /** Its start or, for an attempt that is known only by its end, that end. */
  public long began() {
    return start != NONE ? start : state.ended() ? end : NONE;
  }

  /** Whether it began after another attempt had ended, and so cannot be the same attempt. */
  public boolean follows(Attempt other) {
    return other.state.ended()
        && other.began() != NONE
        && began() > other.began()
        && (start != NONE ? start >= other.end : began() > other.end);
  }

  /** The last of the attempt's own times. */
  public long lastTime() {
    return Math.max(queued, Math.max(start, end));
  }

  /** When the row was true: when it was observed, or else its last time. */
  public long asOf() {
    return observed != NONE ? observed : lastTime();
  }

  /** When the attempt started or was queued, or else the time of the row. */
  public long opened() {
    if (start != NONE && state.compareTo(AttemptState.QUEUED) > 0) {
      return start;
    }
    return start == NONE && queued != NONE ? queued : asOf();
  }

  /** When it ended, never before its start. A missing end is taken from the row's other times. */
  public long ended() {
    if (end != NONE) {
      return Math.max(start, end);
    }
    return state == AttemptState.SKIPPED ? start : Math.max(start, asOf());
  }

  /** Whether its times lie further in the future than two clocks could disagree by. */
  public boolean aheadOf(long now) {
    return lastTime() > now + 10 * MINUTE;
  }

  /** Whether it started more than a week before its cycle. */
  public boolean aheadOfItsCycle() {
    return start != NONE && cycle.second() > start + LONGEST_LEAD;
  }

  /**
   * Whether it started and was then skipped. An attempt that never ran has no duration when
   * skipped.
   */
  public boolean cutShort() {
    return state == AttemptState.SKIPPED && start != NONE && end > start;
  }

  /** Whether both times are there and in order, so that its duration means something. */
  public boolean timed() {
    return start != NONE && end >= start;
  }

  public Attempt withTask(String newTask) {
    return new Attempt(
        newTask, cycle, number, part, state, trigger, queued, start, end, observed, fired);
  }

  public Attempt withNumber(int newNumber) {
    return new Attempt(
        task, cycle, newNumber, part, state, trigger, queued, start, end, observed, fired);
  }

  /** Whether two rows of one run are of the same attempt. */
  public boolean sameAttempt(Attempt other) {
    return number == other.number
        && part.equals(other.part)
        && (trigger == Trigger.BACKFILL) == (other.trigger == Trigger.BACKFILL);
  }

  public Attempt withCycle(Cycle newCycle) {
    return new Attempt(
        task, newCycle, number, part, state, trigger, queued, start, end, observed, fired);
  }

  public Attempt with(AttemptState newState, long newStart, long newEnd, long newObserved) {
    return new Attempt(
        task, cycle, number, part, newState, trigger, queued, newStart, newEnd, newObserved, fired);
  }

  public Attempt withQueued(long newQueued) {
    return new Attempt(
        task, cycle, number, part, state, trigger, newQueued, start, end, observed, fired);
  }

  public Attempt withFired(long newFired) {
    return new Attempt(
        task, cycle, number, part, state, trigger, queued, start, end, observed, newFired);
  }
}
