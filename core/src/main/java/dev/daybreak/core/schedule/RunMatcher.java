package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pipeline's runs to its firings, oldest first, by their cycle names and start times.
 *
 * <p>Each run is assumed to use the naming of the run before it, with two exceptions. A run that
 * starts long before its expected firing shows a new naming at once. A run that starts a whole
 * firing late may only be late, so the naming changes only after several such runs in a row.
 */
final class RunMatcher {
  /** Clocks disagree, so a run may begin this long before its firing. */
  static final long SKEW = 2 * MINUTE;

  /**
   * A learned clock time can be wrong by up to this much, as when the scheduler keeps another
   * zone's time.
   */
  private static final long LEARNED_ERROR = 2 * HOUR;

  /** Runs that keep starting this long after their firing were started by an older schedule. */
  private static final long LEAST_MOVE = 45 * MINUTE;

  /**
   * One run and its firing.
   *
   * @param naming what names meant as of this run
   * @param exact whether its name is that of a time in the pattern
   * @param delay how long after its firing the last run began that was neither odd nor a firing
   *     late
   * @param lateRuns how many runs in a row, up to this one, began one and the same firing late
   * @param punctualLateRuns how many of those began just as promptly as usual
   */
  record Match(
      long cycle,
      long opened,
      long scheduled,
      long actual,
      CycleNaming naming,
      boolean exact,
      int delay,
      byte lateRuns,
      byte punctualLateRuns) {
    Firing firing() {
      return new Firing(cycle, scheduled, actual, true);
    }
  }

  private final FiringPattern pattern;
  private final Recurrence times;
  private final WallClock clock;
  private final boolean startsAtFiring;
  private final List<Match> matches;
  private boolean revised;

  /**
   * It adds to {@code matches}.
   *
   * @param startsAtFiring whether the first tasks wait for nothing but their clock
   */
  RunMatcher(FiringPattern pattern, WallClock clock, boolean startsAtFiring, List<Match> matches) {
    this.pattern = pattern;
    this.times = pattern.times();
    this.clock = clock;
    this.startsAtFiring = startsAtFiring;
    this.matches = matches;
  }

  /**
   * Returns the cycle of the last run that changed the matches before its own, or NONE.
   *
   * @param presumed the naming to go by until a run has begun
   */
  long add(List<FirstRun> runs, CycleNaming presumed) {
    long lastRevising = NONE;
    for (int i = 0; i < runs.size(); i++) {
      FirstRun run = runs.get(i);
      Match before = matches.isEmpty() ? null : matches.get(matches.size() - 1);
      CycleNaming naming = before != null ? before.naming() : firstNaming(runs, presumed);
      revised = false;
      Match match = match(run, naming, before, i + 1 < runs.size() ? runs.get(i + 1) : null);
      lastRevising = revised ? run.name() : lastRevising;
      // Lookups need the matches in order of firing as well as of name.
      long earliest = matches.isEmpty() ? NONE : matches.get(matches.size() - 1).scheduled();
      matches.add(
          match.scheduled() >= earliest
              ? match
              : new Match(
                  match.cycle(),
                  match.opened(),
                  earliest,
                  match.actual(),
                  match.naming(),
                  false,
                  match.delay(),
                  (byte) 0,
                  (byte) 0));
    }
    return lastRevising;
  }

  private CycleNaming firstNaming(List<FirstRun> runs, CycleNaming presumed) {
    List<FirstRun> begun = runs.stream().filter(run -> run.opened() != NONE).limit(12).toList();
    if (begun.isEmpty()) {
      boolean dated = runs.get(0).cycle().dated();
      return dated == presumed.dated() ? presumed : new CycleNaming(dated, false, 0);
    }
    // Use the median of the first three runs, so that one odd row cannot decide the naming.
    List<FirstRun> first =
        begun.stream()
            .limit(3)
            .sorted(Comparator.comparingLong(one -> one.opened() - one.name()))
            .toList();
    FirstRun run = first.get((first.size() - 1) / 2);
    CycleNaming plain = new CycleNaming(run.cycle().dated(), false, 0);
    long named = plain.firing(run.name(), pattern, clock);
    if (times.includes(named)
        && run.opened() >= named - SKEW
        && run.opened() < times.after(named) - DAY) {
      return plain;
    }
    long firing = times.atOrBefore(run.opened() + SKEW);
    // Irregular starts after a stated firing mean that the runs wait for something, so keep the
    // earlier firing.
    boolean waits =
        pattern.basis() == FiringPattern.Basis.STATED
            && !PatternLearner.punctual(begun, clock)
            && firing >= named
            && run.opened() - firing < DAY;
    firing = waits ? firing : firingByClock(run.opened());
    return CycleNaming.shownBy(run, firing == NONE ? run.opened() : firing, pattern, clock);
  }

  /** The firing that a start belongs to whatever its name, or NONE if the date has none. */
  private long firingByClock(long opened) {
    long earlier = times.atOrBefore(opened + SKEW);
    long later = times.after(opened + SKEW);
    if (later != NONE && later - opened <= Math.min(HOUR, pattern.step() / 4)) {
      return later;
    }
    if (pattern.frequent()) {
      return earlier != NONE && opened - earlier < pattern.step() ? earlier : NONE;
    }
    if (earlier != NONE
        && (opened - earlier <= 6 * HOUR || clock.day(earlier) == clock.day(opened))) {
      return earlier;
    }
    return later != NONE && clock.day(later) == clock.day(opened) ? later : NONE;
  }

  private Match match(
      FirstRun run, CycleNaming naming, @Nullable Match before, @Nullable FirstRun next) {
    boolean sameKind = naming.dated() == run.cycle().dated();
    CycleNaming read = sameKind ? naming : new CycleNaming(run.cycle().dated(), false, 0);
    long named = read.firing(run.name(), pattern, clock);
    long scheduled = standsFor(named, run, read, before, next);
    int usualDelay = before == null ? 0 : before.delay();
    // A start earlier than that of the previous cycle is a mistake in the row, so learn nothing
    // from it.
    if (run.opened() == NONE
        || (before != null
            && run.opened()
                < Times.earlier(before.actual(), before.opened()) - pattern.step() / 2)) {
      return new Match(
          run.name(),
          run.opened(),
          scheduled,
          scheduled,
          read,
          scheduled == named,
          usualDelay,
          (byte) 0,
          (byte) 0);
    }
    long delay = run.opened() - scheduled;
    long half = pattern.step() / 2;
    boolean early = before != null && delay < Math.min(0, usualDelay) - half;
    boolean lateForNoFiring = delay > half && !times.includes(scheduled);
    if (early || lateForNoFiring || !sameKind) {
      long firing = firingByClock(run.opened());
      boolean free = before == null || firing > before.scheduled();
      if (firing != NONE && (early || (free && (!sameKind || run.opened() - firing < half / 2)))) {
        return renamed(run, firing, 0);
      }
      if (early) {
        return new Match(
            run.name(),
            run.opened(),
            run.opened(),
            run.opened(),
            read,
            false,
            usualDelay,
            (byte) 0,
            (byte) 0);
      }
    }
    if (before != null && delay - usualDelay > half) {
      return late(run, scheduled, named, before);
    }
    return onTime(run, scheduled, named, read, before);
  }

  private Match onTime(
      FirstRun run, long scheduled, long named, CycleNaming naming, @Nullable Match before) {
    long delay = run.opened() - scheduled;
    boolean olderSchedule =
        delay < -SKEW
            || (startsAtFiring
                && run.hasStart()
                && pattern.basis() == FiringPattern.Basis.STATED
                && delay >= LEAST_MOVE
                && before != null
                && Math.abs(delay - before.delay()) <= 3 * MINUTE);
    boolean namedForStart =
        !naming.dated()
            && named != scheduled
            && Math.abs(run.opened() - named) < CycleNaming.PROMPT;
    long actual = namedForStart ? named : olderSchedule ? run.opened() : scheduled;
    boolean exact = times.includes(named) && !(olderSchedule && !naming.dated());
    return new Match(
        run.name(),
        run.opened(),
        scheduled,
        actual,
        naming,
        exact,
        (int) Math.max(-DAY, Math.min(DAY, delay)),
        (byte) 0,
        (byte) 0);
  }

  /**
   * The time in the pattern that a cycle name refers to, or the name's own time if there is none.
   */
  private long standsFor(
      long named,
      FirstRun run,
      CycleNaming naming,
      @Nullable Match before,
      @Nullable FirstRun next) {
    long nearest = naming.dated() ? named : times.nearest(named);
    if (nearest == named || nearest == NONE) {
      return named;
    }
    long distance = Math.abs(nearest - named);
    boolean taken =
        (before != null && before.scheduled() >= nearest)
            || (next != null
                && Math.abs(naming.firing(next.name(), pattern, clock) - nearest) < distance);
    long reach = pattern.step() / 2;
    // Do not match an extra run to the coming firing, unless the whole schedule has moved.
    if (named < nearest && before != null && run.opened() < nearest - SKEW) {
      long error = pattern.basis() == FiringPattern.Basis.STATED ? SKEW : LEARNED_ERROR;
      reach =
          Math.min(
              reach, before.exact() ? error : Math.max(error, (run.name() - before.cycle()) / 2));
    }
    return taken || distance > reach ? named : nearest;
  }

  /** A run that began more than half a step later than usual. */
  private Match late(FirstRun run, long scheduled, long named, Match before) {
    long firing = times.nearest(run.opened() - before.delay());
    long error = Math.abs(run.opened() - before.delay() - firing);
    boolean wholeSteps = firing > scheduled && error <= pattern.step() / 8;
    boolean likeTheLast =
        wholeSteps && before.lateRuns() > 0 && lastLateFiring(before) == times.before(firing);
    int lateRuns = !wholeSteps ? 0 : likeTheLast ? before.lateRuns() + 1 : 1;
    int punctual =
        !wholeSteps || error > pattern.step() / 60
            ? 0
            : likeTheLast ? before.punctualLateRuns() + 1 : 1;
    // A backlog can make a frequent pipeline exactly one step late for a while, so require more
    // runs there.
    if (pattern.frequent() ? punctual >= 4 : punctual >= 2 || lateRuns >= 6) {
      return renamed(run, firing, lateRuns - 1);
    }
    return new Match(
        run.name(),
        run.opened(),
        scheduled,
        scheduled,
        before.naming(),
        times.includes(named),
        before.delay(),
        (byte) Math.min(lateRuns, 99),
        (byte) punctual);
  }

  /** The firing at which a late run began. */
  private long lastLateFiring(Match late) {
    return times.nearest(late.opened() - late.delay());
  }

  /**
   * Adopts the naming that a run shows. It is also applied to the {@code alike} runs just before,
   * and to any run that was matched to this firing or a later one.
   */
  private Match renamed(FirstRun run, long firing, int alike) {
    CycleNaming naming = CycleNaming.shownBy(run, firing, pattern, clock);
    long following = firing;
    for (int i = matches.size() - 1;
        i >= 0 && (matches.size() - i <= alike || matches.get(i).scheduled() >= following);
        i--) {
      Match old = matches.get(i);
      following = Math.min(following, naming.firing(old.cycle(), pattern, clock));
      matches.set(
          i,
          new Match(
              old.cycle(),
              old.opened(),
              following,
              following,
              naming,
              old.exact(),
              old.delay(),
              (byte) 0,
              (byte) 0));
      revised = true;
    }
    return onTime(run, firing, naming.firing(run.name(), pattern, clock), naming, null);
  }
}
