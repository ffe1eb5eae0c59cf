package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.History;
import dev.daybreak.core.deadline.Hindsight;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.source.Memory;
import dev.daybreak.core.store.RunStore;
import dev.daybreak.watch.Replay;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.intake.Layouts;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored history in memory, kept up to date. One thread at a time may use it. */
final class LiveHistory {

  /** Schedules are learned from three months of runs. */
  private static final long DAYS_HELD = 100;

  /** Past this many rows, tasks that run often keep fewer days, so that memory has a bound. */
  private static final int MOST_ROWS = 3_500_000;

  private static final long FEWEST_DAYS = 14;
  private static final int OFTEN = 10;

  private volatile long heldSince = NONE;
  private final RunStore store;
  private final Intake intake;
  private final SettledGaps gaps;
  private @Nullable Replay replay;
  private @Nullable FittedModel fit;
  private long reached = NONE;

  LiveHistory(RunStore store, Intake intake, SettledGaps gaps) {
    this.store = store;
    this.intake = intake;
    this.gaps = gaps;
  }

  void discard() {
    replay = null;
    fit = null;
  }

  /**
   * The conditions must have been read before this is called, so that they are no fresher than the
   * runs.
   */
  Situation at(long now, Orders orders, Conditions conditions) {
    try {
      Intake.News news = intake.news();
      List<Attempt> rows = Layouts.named(orders.naming(), news.rows());
      if (replay == null || news.reshaped() || !holds(replay, rows, now)) {
        discard();
        replay = load(now, orders, conditions);
      } else if (!rows.isEmpty()) {
        replay.add(rows);
      }
      Situation situation = replay.at(now, NONE, conditions);
      fit = situation.fit();
      reached = now;
      return situation;
    } catch (RuntimeException | Error e) {
      // The new rows were already drained from the queue, so they must be read from the store.
      discard();
      throw e;
    }
  }

  /**
   * A model must be fitted as of its time, so whatever would have changed it means starting again.
   */
  private boolean holds(Replay current, List<Attempt> rows, long now) {
    FittedModel fitted = fit;
    if (fitted == null || now < reached || current.fitTime(now) != fitted.model().fittedAt()) {
      return false;
    }
    return rows.stream()
        .allMatch(
            row ->
                fitted.model().graph().id(row.task()) >= 0
                    && !current.changesCycles(row)
                    && !(row.state().ended()
                        && row.end() != NONE
                        && row.end() <= fitted.model().fittedAt()));
  }

  private Replay load(long now, Orders orders, Conditions conditions) {
    long held =
        Math.max(
                DAYS_HELD,
                Math.max(
                        orders.settings().learning().replayDays(),
                        orders.settings().learning().usualDays())
                    + 2L)
            * DAY;
    History history =
        Layouts.history(
            orders.settings(),
            orders.naming(),
            intake.layouts(),
            rows(store.newestCycle(now), held));
    return new Replay(
        new Replay.Recording(history),
        new Hindsight(
            Map.of(),
            NONE,
            Map.copyOf(conditions.watchedSince()),
            gaps.settled(orders.settings(), history.graph()),
            gaps.schedulesChanged(orders.settings(), history.graph(), now)));
  }

  long nextChange() {
    return replay == null ? Long.MAX_VALUE : replay.nextChange();
  }

  private List<Attempt> rows(long newest, long held) {
    heldSince =
        Math.max(
            newest - held, Math.min(newest - FEWEST_DAYS * DAY, store.cycleOfNewest(MOST_ROWS)));
    List<Attempt> rows = store.attemptsSince(heldSince);
    if (heldSince == newest - held) {
      return rows;
    }
    Map<String, Long> counts =
        rows.stream().collect(Collectors.groupingBy(Attempt::task, Collectors.counting()));
    Memory older = store.memory(Layouts.API);
    return Stream.concat(
            rows.stream(),
            intake.names().stream()
                .filter(task -> counts.getOrDefault(task, 0L) < OFTEN)
                .flatMap(task -> older.attempts(task, newest - held, heldSince - 1).stream()))
        .toList();
  }

  long heldSince() {
    return heldSince;
  }
}
