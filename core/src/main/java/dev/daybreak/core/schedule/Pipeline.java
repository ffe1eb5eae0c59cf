package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunChanges;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that fire together and share their cycles' names. Its pattern is fixed when the model is
 * fitted, and its runs are matched to firings as they arrive.
 */
final class Pipeline {
  /** A triggered run whose name is this near its start is named for the moment of its trigger. */
  private static final long TRIGGER_TO_START = 15 * MINUTE;

  private final RunChanges all;
  private final List<TaskRuns> firstTasks;
  private final @Nullable Schedule stated;
  private final @Nullable FiringPattern pattern;
  private final WallClock clock;
  private final boolean startsAtFiring;
  private final CycleNaming presumed;

  private final List<RunMatcher.Match> matches = new ArrayList<>();
  private long version = -1;
  private int changes = -1;
  private int olderChanges;
  private long matchAgainFrom = NONE;
  private long lastRevising = NONE;

  // Caches the last lookup, because a plan asks about the same cycle for every task of the
  // pipeline.
  private @Nullable Firing lastAsked;

  private @Nullable Pipeline snapshot;
  private long snapshotCheckedAt = -1;

  /**
   * The {@code pattern} is null if only its runs show when it fires.
   *
   * @param presumed its naming until a run has shown one
   */
  Pipeline(
      RunChanges all,
      List<TaskRuns> firstTasks,
      @Nullable Schedule stated,
      @Nullable FiringPattern pattern,
      WallClock clock,
      boolean startsAtFiring,
      CycleNaming presumed) {
    this.all = all;
    this.firstTasks = firstTasks;
    this.stated = stated;
    this.pattern = pattern;
    this.clock = clock;
    this.startsAtFiring = startsAtFiring;
    this.presumed = presumed;
  }

  /**
   * A copy that never changes. The last one is used again while its first tasks have had no row.
   */
  Pipeline snapshot(RunChanges frozen) {
    if (snapshot != null && snapshotCheckedAt == frozen.version()) {
      return snapshot;
    }
    snapshotCheckedAt = frozen.version();
    List<TaskRuns> tasks = firstTasks.stream().map(TaskRuns::snapshot).toList();
    if (snapshot == null || !snapshot.firstTasks.equals(tasks)) {
      snapshot = new Pipeline(frozen, tasks, stated, pattern, clock, startsAtFiring, presumed);
      snapshot.matches.addAll(matches());
      snapshot.version = frozen.version();
    }
    return snapshot;
  }

  @Nullable Schedule stated() {
    return stated;
  }

  @Nullable FiringPattern pattern() {
    return pattern;
  }

  WallClock clock() {
    return clock;
  }

  List<TaskRuns> firstTasks() {
    return firstTasks;
  }

  /** The scheduled runs with their firings, in order. */
  List<RunMatcher.Match> matches() {
    if (version != all.version()) {
      version = all.version();
      matchChangedRuns();
    }
    return matches;
  }

  /**
   * Updates the matches. The result equals matching all runs again, but usually only the newest are
   * redone.
   */
  private void matchChangedRuns() {
    int changed = firstTasks.stream().mapToInt(TaskRuns::changes).sum();
    if (changed == changes) {
      return;
    }
    int olderChanged = firstTasks.stream().mapToInt(TaskRuns::olderChanges).sum();
    // Redo one more match, since each depends on the next run. The first 12 runs decide the naming,
    // so a change among them redoes all.
    int kept =
        olderChanged != olderChanges ? 0 : floor(RunMatcher.Match::cycle, matchAgainFrom) - 1;
    kept = kept < 12 || lastRevising >= matches.get(kept).cycle() ? 0 : kept;
    List<FirstRun> runs = FirstRun.since(kept == 0 ? NONE : matches.get(kept).cycle(), firstTasks);
    matches.subList(kept, matches.size()).clear();
    if (pattern == null) {
      runs.forEach(this::matchTriggered);
    } else {
      lastRevising =
          Math.max(
              kept == 0 ? NONE : lastRevising,
              new RunMatcher(pattern, clock, startsAtFiring, matches).add(runs, presumed));
    }
    changes = changed;
    olderChanges = olderChanged;
    matchAgainFrom =
        firstTasks.stream()
            .mapToLong(
                task ->
                    task.size() <= TaskRuns.NEWEST
                        ? NONE
                        : task.cycle(task.size() - TaskRuns.NEWEST))
            .min()
            .orElse(NONE);
    lastAsked = null;
  }

  /** With no pattern, a run was fired when its trigger came, or else when it began. */
  private void matchTriggered(FirstRun run) {
    RunMatcher.Match before = matches.isEmpty() ? null : matches.get(matches.size() - 1);
    long age = run.opened() == NONE ? 0 : run.opened() - run.name();
    boolean namedForTrigger =
        !run.cycle().dated() && age >= -RunMatcher.SKEW && age <= TRIGGER_TO_START;
    boolean waited = !run.cycle().dated() && age > 0 && before != null && before.exact();
    long actual =
        namedForTrigger || waited
            ? run.name()
            : run.opened() != NONE ? run.opened() : withoutPattern(run.cycle(), before);
    long lag = clock.wall(actual) - run.wallName(clock);
    matches.add(
        new RunMatcher.Match(
            run.name(),
            run.opened(),
            Math.max(actual, before == null ? NONE : before.scheduled()),
            actual,
            new CycleNaming(run.cycle().dated(), false, lag),
            namedForTrigger,
            0,
            (byte) 0,
            (byte) 0));
  }

  private long withoutPattern(Cycle cycle, RunMatcher.@Nullable Match before) {
    long lag = before == null ? presumed.lag() : before.naming().lag();
    return cycle.dated() ? clock.instant(cycle.second() + lag) : cycle.second() + lag;
  }

  /** The index of the last match whose key is at or below a value, or -1. */
  private int floor(ToLongFunction<RunMatcher.Match> key, long value) {
    int low = 0;
    int high = matches.size();
    if (high > 0 && key.applyAsLong(matches.get(high - 1)) <= value) {
      return high - 1;
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (key.applyAsLong(matches.get(middle)) <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** The cycle naming as of the newest run. */
  CycleNaming naming() {
    return namingAt(matches().size() - 1);
  }

  private CycleNaming namingAt(int index) {
    return matches.isEmpty() ? presumed : matches.get(Math.max(0, index)).naming();
  }

  Firing firingOf(long cycle) {
    matches();
    Firing firing = lastAsked;
    if (firing == null || firing.cycle() != cycle) {
      firing = findFiringOf(cycle);
      lastAsked = firing;
    }
    return firing;
  }

  private Firing findFiringOf(long cycle) {
    int at = floor(RunMatcher.Match::cycle, cycle);
    RunMatcher.Match before = at < 0 ? null : matches.get(at);
    if (before != null && before.cycle() == cycle) {
      return before.firing();
    }
    CycleNaming naming = namingAt(at);
    long named =
        pattern == null
            ? withoutPattern(new Cycle(cycle, naming.dated()), before)
            : naming.firing(cycle, pattern, clock);
    return new Firing(cycle, named, named, false);
  }

  /** When the first task of a scheduled cycle began, or NONE. */
  long opened(long cycle) {
    return firingOf(cycle).seen()
        ? matches.get(floor(RunMatcher.Match::cycle, cycle)).opened()
        : NONE;
  }

  /** The latest scheduled time at or before an instant, or NONE. */
  long latest(long time) {
    int at = matches().isEmpty() ? -1 : floor(RunMatcher.Match::scheduled, time);
    return Math.max(
        at < 0 ? NONE : matches.get(at).scheduled(),
        pattern == null ? NONE : pattern.times().atOrBefore(time));
  }

  /** The firings scheduled after one instant, up to and including another, in order. */
  List<Firing> between(long after, long upTo) {
    matches();
    List<Firing> firings = new ArrayList<>();
    int next = floor(RunMatcher.Match::scheduled, after) + 1;
    long time = pattern == null ? NONE : pattern.times().after(after);
    while (true) {
      long matched = next < matches.size() ? matches.get(next).scheduled() : NONE;
      long first = Times.earlier(matched, time);
      if (first == NONE || first > upTo) {
        return firings;
      }
      firings.add(first == matched ? matches.get(next++).firing() : unseen(time, next - 1));
      time = first == time ? requireNonNull(pattern).times().after(time) : time;
    }
  }

  /** A firing whose runs have not appeared. Its name is never that of another firing's runs. */
  Firing unseen(long time) {
    matches();
    return unseen(time, floor(RunMatcher.Match::scheduled, time));
  }

  private Firing unseen(long time, int before) {
    CycleNaming naming = namingAt(before);
    long cycle =
        pattern != null
            ? naming.cycle(time, pattern.times(), clock)
            : naming.dated()
                ? (clock.day(time) - Times.day(naming.lag())) * DAY
                : time - naming.lag();
    if (before >= 0 && cycle <= matches.get(before).cycle()) {
      long firedBefore = matches.get(before).scheduled();
      cycle =
          Math.max(
              matches.get(before).cycle() + 1,
              !naming.previous()
                  ? NONE
                  : naming.dated() ? clock.day(firedBefore) * DAY : firedBefore);
    }
    if (before + 1 < matches.size() && cycle >= matches.get(before + 1).cycle()) {
      cycle = matches.get(before + 1).cycle() - 1;
    }
    return new Firing(cycle, time, time, false);
  }

  /** The name of the latest expected cycle that is at or before a name, or NONE. */
  long latestCycle(long name) {
    Firing own = firingOf(name);
    if (own.seen()) {
      return name;
    }
    int at = floor(RunMatcher.Match::cycle, name);
    long seen = at < 0 ? NONE : matches.get(at).cycle();
    if (pattern == null) {
      return seen;
    }
    long firedLast = at < 0 ? NONE : matches.get(at).scheduled();
    for (long time = pattern.times().atOrBefore(own.scheduled() + pattern.step());
        time > firedLast;
        time = pattern.times().before(time)) {
      int before = floor(RunMatcher.Match::scheduled, time);
      long cycle =
          before >= 0 && matches.get(before).scheduled() == time
              ? matches.get(before).cycle()
              : unseen(time, before).cycle();
      if (cycle <= name) {
        return cycle;
      }
    }
    return seen;
  }
}
