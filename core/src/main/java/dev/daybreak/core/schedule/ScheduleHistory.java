package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works out a pipeline's periods. What was stored stays. An assumption is made again only while the
 * first runs that it came from are still at hand, and so gives the same.
 *
 * @param stated the schedule as it is stated now
 * @param since the instant from which that is stated to hold, or {@link Times#NONE}
 * @param reported when it was read: now, or the end of a folder's history
 * @param presumed the naming to go by until a run has begun
 */
record ScheduleHistory(
    @Nullable Schedule stated, WallClock clock, long since, long reported, CycleNaming presumed) {
  /**
   * Runs that start punctually, and this long after a stated time, were started by another
   * schedule.
   */
  private static final long ANOTHER_TIME = 45 * MINUTE;

  /** The runs are those that have begun. */
  List<SchedulePeriod> periods(List<SchedulePeriod> stored, List<PipelineRun> runs) {
    List<SchedulePeriod> known = statements(stored, runs);
    List<SchedulePeriod> periods = new ArrayList<>();
    for (int from = 0, to = 1; from < known.size(); from = to++) {
      SchedulePeriod first = known.get(from);
      while (to < known.size() && known.get(to).states(first.stated(), first.zone())) {
        to++;
      }
      long until = to < known.size() ? known.get(to).since() : Long.MAX_VALUE;
      List<PipelineRun> own =
          runs.stream().filter(run -> run.began() >= first.since() && run.began() < until).toList();
      if (first.firstCycle() != NONE && (own.isEmpty() || own.get(0).name() > first.firstCycle())) {
        periods.addAll(known.subList(from, to));
      } else {
        periods.add(assume(first, periods.isEmpty() ? null : periods.get(periods.size() - 1), own));
      }
      addLater(periods, own);
    }
    return periods;
  }

  /** A changed schedule keeps the naming from before, until it has three runs of its own. */
  private SchedulePeriod assume(
      SchedulePeriod statement, @Nullable SchedulePeriod before, List<PipelineRun> runs) {
    boolean inherits = before != null && before.firstCycle() != NONE && runs.size() < 3;
    return FirstRunAssumptions.of(
        statement.since(),
        statement.stated(),
        statement.clock(),
        inherits ? List.of() : runs,
        before == null ? presumed : before.naming());
  }

  private static void addLater(List<SchedulePeriod> periods, List<PipelineRun> runs) {
    SchedulePeriod last = periods.get(periods.size() - 1);
    List<PipelineRun> later = runs;
    // Where the first runs had no pattern, later ones may begin to come regularly.
    while (last.assumed() == null && !last.exact() && !later.isEmpty()) {
      later = later.subList(FirstRunAssumptions.firstOf(later).size(), later.size());
      SchedulePeriod shown =
          FirstRunAssumptions.of(NONE, last.stated(), last.clock(), later, last.naming());
      int read = FirstRunAssumptions.firstOf(later).size();
      if (shown.assumed() != null
          && read < later.size()
          && later.get(read).began() > last.since()) {
        last = last.from(later.get(read).began(), shown.naming(), shown.assumed());
        periods.add(last);
      }
    }
    periods.addAll(StricterAssumptions.after(last, runs));
  }

  /** The stored periods, and one more if the stated schedule is not that of the last. */
  private List<SchedulePeriod> statements(List<SchedulePeriod> stored, List<PipelineRun> runs) {
    List<SchedulePeriod> known = new ArrayList<>(stored);
    boolean neverChanged =
        stored.stream().allMatch(one -> one.stated() == null || one.states(stated, clock.zone()));
    boolean olderRuns =
        !stored.isEmpty()
            && !runs.isEmpty()
            && (stored.get(0).firstCycle() == NONE
                || runs.get(0).name() < stored.get(0).firstCycle());
    if (stored.isEmpty() || (neverChanged && olderRuns)) {
      known = new ArrayList<>(List.of(statement(NONE, null)));
    }
    SchedulePeriod last = known.get(known.size() - 1);
    if (last.states(stated, clock.zone()) && since == NONE) {
      return known;
    }
    boolean first = known.stream().allMatch(one -> one.stated() == null);
    long from = since != NONE ? since : first ? firstFollowed(runs) : reported;
    if (last.states(stated, clock.zone())
        && known.stream()
            .anyMatch(one -> one.since() == from && one.states(stated, clock.zone()))) {
      return known;
    }
    known.removeIf(
        one -> one.since() >= from || (since != NONE && one.states(stated, clock.zone())));
    if (known.isEmpty() && from != NONE) {
      known.add(statement(NONE, null));
    }
    known.add(statement(from, stated));
    return known;
  }

  private SchedulePeriod statement(long from, @Nullable Schedule schedule) {
    return new SchedulePeriod(from, schedule, clock.zone(), presumed, null, NONE);
  }

  /**
   * When runs began to follow the stated schedule; NONE unless the first ones followed another
   * regular pattern.
   */
  private long firstFollowed(List<PipelineRun> runs) {
    List<PipelineRun> first = FirstRunAssumptions.firstOf(runs);
    SchedulePeriod old = FirstRunAssumptions.of(NONE, null, clock, runs, presumed);
    SchedulePeriod current = FirstRunAssumptions.of(NONE, stated, clock, runs, presumed);
    if (first.size() < 3 || old.assumed() == null || !current.exact()) {
      return NONE;
    }
    Recurrence oldTimes = old.times();
    Recurrence times = new FiringTimes(List.of(current), runs, null, reported);
    boolean punctual = old.assumed().punctual();
    Predicate<PipelineRun> followsNew =
        run ->
            (!run.cycle().dated() && times.includes(run.name()))
                || run.began() - times.firingOf(run.began()) < (punctual ? ANOTHER_TIME : DAY);
    Predicate<PipelineRun> followsOld =
        run ->
            run.began() - oldTimes.firingOf(run.began())
                < (punctual && !run.onlyEnd() ? FirstRunAssumptions.PROMPT : old.step());
    Predicate<PipelineRun> onlyOld = followsOld.and(followsNew.negate());
    long from =
        first.stream().filter(onlyOld).count() < 2
            ? NONE
            : midnight(
                runs.stream().filter(onlyOld).mapToLong(PipelineRun::began).max().orElseThrow(), 1);
    ToLongFunction<Recurrence> count =
        some -> some.between(first.get(0).began(), first.get(first.size() - 1).began()).count();
    if (count.applyAsLong(times) < 1.3 * count.applyAsLong(oldTimes) + 1) {
      return from;
    }
    return runs.stream()
        .filter(run -> run.began() >= from && followsNew.test(run) && !followsOld.test(run))
        .findFirst()
        .map(
            run ->
                run.began() <= first.get(first.size() - 1).began() && from == NONE
                    ? NONE
                    : midnight(run.began(), 0))
        .orElse(Math.max(from, reported));
  }

  private long midnight(long instant, int daysLater) {
    return clock.instant((clock.day(instant) + daysLater) * DAY);
  }
}
