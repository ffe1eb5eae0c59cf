package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Replays recorded rows in the order in which they happened. Code that reads the runs cannot see
 * the future, because later rows have not been merged yet.
 */
public final class Timeline {
  private record AttemptKey(String task, Cycle cycle, String part, int number) {}

  // A change is one long, since a history has millions: its time, then its row's index, and in
  // the lowest two bits the stage that the row has reached.
  private static final int TIME_SHIFT = 30;

  private static final int STAGES = 4;
  private static final int FIRED = 0;
  private static final int QUEUED = 1;
  private static final int STARTED = 2;
  private static final int WHOLE = 3;

  private final Attempt[] rows;
  private final long[] changes;
  private final long[] failures;
  private final Map<String, Long> firstTimes = new HashMap<>();
  private long lastTime = NONE;

  public Timeline(List<Attempt> history) {
    this(history, task -> false);
  }

  /**
   * The runs of a task that is {@code first} in its pipeline show as waiting from when they were
   * fired.
   */
  public Timeline(List<Attempt> history, Predicate<String> first) {
    rows = history.toArray(Attempt[]::new);
    Map<AttemptKey, Attempt> firstEnded = endedRowsThatDateOthers(history);
    LongStream.Builder all = LongStream.builder();
    for (int i = 0; i < rows.length; i++) {
      Attempt row = rows[i];
      lastTime = Math.max(lastTime, Math.max(row.lastTime(), row.observed()));
      long start = shownRunningFrom(row, firstEnded);
      long time = trueFrom(row, firstEnded);
      if (row.fired() != NONE
          && row.fired() < row.opened()
          && row.number() == 1
          && row.trigger() == Trigger.SCHEDULED
          && first.test(row.task())) {
        all.add(change(row.fired(), i, FIRED));
      }
      if (waitedInQueue(row, firstEnded)) {
        all.add(change(row.queued(), i, QUEUED));
      }
      if (start != NONE) {
        all.add(change(start, i, STARTED));
      }
      all.add(change(time, i, WHOLE));
      if (row.trigger() != Trigger.BACKFILL && row.opened() != NONE) {
        firstTimes.merge(row.task(), Times.earlier(start, time), Math::min);
      }
    }
    changes = all.build().toArray();
    Arrays.sort(changes);
    failures =
        Arrays.stream(changes)
            .filter(
                change ->
                    stage(change) == WHOLE
                        && row(change).state().failure()
                        && row(change).trigger() != Trigger.BACKFILL)
            .map(change -> change >> TIME_SHIFT)
            .toArray();
  }

  private Attempt row(long change) {
    return rows[(int) (change & ((1 << TIME_SHIFT) - 1)) / STAGES];
  }

  private static long change(long time, int row, int stage) {
    return time << TIME_SHIFT | ((long) STAGES * row + stage);
  }

  private static int stage(long change) {
    return Math.floorMod(change, STAGES);
  }

  private static Map<AttemptKey, Attempt> endedRowsThatDateOthers(List<Attempt> rows) {
    Set<String> tasks = new HashSet<>();
    for (Attempt row : rows) {
      if (row.observed() != NONE
          || row.lastTime() == NONE
          || (row.number() > 1 && row.queued() != NONE)) {
        tasks.add(row.task());
      }
    }
    Map<AttemptKey, Attempt> ended = new HashMap<>();
    for (Attempt row : rows) {
      if (row.state().ended() && row.asOf() != NONE && tasks.contains(row.task())) {
        ended.merge(key(row, row.number()), row, (a, b) -> a.asOf() <= b.asOf() ? a : b);
      }
    }
    return ended;
  }

  private static AttemptKey key(Attempt row, int number) {
    return new AttemptKey(row.task(), row.cycle(), row.part(), number);
  }

  /**
   * Whether a row was observed after its attempt had already ended. It then takes effect at its
   * observed time.
   */
  private static boolean overrulesEnd(Attempt row, Map<AttemptKey, Attempt> firstEnded) {
    Attempt ended = row.observed() == NONE ? null : firstEnded.get(key(row, row.number()));
    return ended != null && ended.asOf() < row.observed() && !row.follows(ended);
  }

  /** The start of an attempt that has since ended or paused; else NONE. */
  private static long shownRunningFrom(Attempt row, Map<AttemptKey, Attempt> firstEnded) {
    boolean ran =
        row.state().ended() ? row.start() < row.ended() : row.state() == AttemptState.PAUSED;
    return ran && !overrulesEnd(row, firstEnded) ? row.start() : NONE;
  }

  /**
   * Some schedulers give a retry the queue time of the first attempt. Showing it as queued from
   * then would hide that attempt's failure.
   */
  private static boolean waitedInQueue(Attempt row, Map<AttemptKey, Attempt> firstEnded) {
    if (row.queued() == NONE
        || row.queued() >= row.start()
        || row.state().compareTo(AttemptState.QUEUED) <= 0
        || overrulesEnd(row, firstEnded)) {
      return false;
    }
    Attempt previous = row.number() == 1 ? null : firstEnded.get(key(row, row.number() - 1));
    return row.number() == 1 || (previous != null && row.queued() > previous.ended());
  }

  private static long trueFrom(Attempt row, Map<AttemptKey, Attempt> firstEnded) {
    if (overrulesEnd(row, firstEnded)) {
      return row.observed();
    }
    long own =
        row.state().ended() || (row.state() == AttemptState.PAUSED && row.start() != NONE)
            ? row.ended()
            : row.opened();
    if (own != NONE) {
      return own;
    }
    Attempt previous = firstEnded.get(key(row, row.number() - 1));
    // A date's midnight is at most 14 hours ahead of UTC's.
    long cycleBegins = row.cycle().second() - (row.cycle().dated() ? 14 * HOUR : 0);
    return previous != null && previous.ended() != NONE
        ? previous.ended()
        : row.fired() != NONE ? row.fired() : cycleBegins;
  }

  /**
   * Merges what happened up to and including an instant.
   *
   * @param from 0, or what the call before returned for the same runs
   */
  public int play(int from, long instant, Runs runs) {
    int next = from;
    while (next < changes.length && timeOf(next) <= instant) {
      long change = changes[next++];
      Attempt row = row(change);
      runs.merge(
          switch (stage(change)) {
            case FIRED -> row.with(AttemptState.WAITING, NONE, NONE, NONE).withQueued(NONE);
            case QUEUED -> row.with(AttemptState.QUEUED, NONE, NONE, NONE);
            case STARTED -> row.with(AttemptState.RUNNING, row.start(), NONE, NONE);
            default -> row;
          });
    }
    return next;
  }

  /**
   * When the change that a call to {@link #play} stopped at happens; {@code Long.MAX_VALUE} after
   * the last.
   */
  public long timeOf(int next) {
    return next < changes.length ? changes[next] >> TIME_SHIFT : Long.MAX_VALUE;
  }

  /** When the first attempt that is no backfill opened, or {@link Times#NONE}. */
  public long firstTime() {
    return firstTimes.values().stream().reduce(NONE, Times::earlier);
  }

  /** For each task, when its first attempt that is not a backfill opened. */
  public Map<String, Long> firstTimes() {
    return Collections.unmodifiableMap(firstTimes);
  }

  /** The latest time in any row, or {@link Times#NONE}. */
  public long lastTime() {
    return lastTime;
  }

  /** When an attempt next fails after an instant; {@code Long.MAX_VALUE} if none does. */
  public long failureAfter(long instant) {
    int at = Arrays.binarySearch(failures, instant + 1);
    at = at >= 0 ? at : -at - 1;
    return at < failures.length ? failures[at] : Long.MAX_VALUE;
  }
}
