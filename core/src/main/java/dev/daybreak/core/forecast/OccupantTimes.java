package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.TaskProfile;
import dev.daybreak.core.plan.PoolOccupancy;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.statistics.Logistic;
import dev.daybreak.core.statistics.TailDistribution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How long a pool's occupants that no deadline waits for, such as backfills, will hold their slots.
 * Times are seconds.
 */
final class OccupantTimes {
  /** Backfill attempts with no longer gap between them are one backfill. */
  private static final long LONGEST_GAP = 5 * MINUTE;

  private final Model model;
  private final long now;
  private final Map<Integer, TailDistribution> backfillDurations = new HashMap<>();

  /**
   * The lengths of past backfills in the pool; null if the one under way is not expected to start
   * more attempts than are known.
   */
  private final @Nullable TailDistribution backfillLengths;

  private final long backfillBegan;

  /** A backfill is a succession if it went on starting attempts as its earlier ones ended. */
  private record Backfill(long start, long end, long firstEnd, boolean succession) {}

  OccupantTimes(Model model, PoolOccupancy occupancy, long now) {
    this.model = model;
    this.now = now;
    occupancy.pastBackfills().stream()
        .collect(Collectors.groupingBy(PoolOccupancy.Occupant::task))
        .forEach(
            (task, own) ->
                backfillDurations.put(
                    task,
                    new TailDistribution(
                        own.stream()
                            .mapToDouble(
                                one -> (double) (one.attempt().end() - one.attempt().start()))
                            .toArray())));
    List<Attempt> running =
        occupancy.running().stream()
            .filter(PoolOccupancy.Occupant::backfill)
            .map(PoolOccupancy.Occupant::attempt)
            .toList();
    List<Backfill> all =
        running.isEmpty()
            ? List.of()
            : backfills(
                Stream.concat(
                    occupancy.pastBackfills().stream().map(PoolOccupancy.Occupant::attempt),
                    running.stream()));
    List<Backfill> successions =
        all.stream().limit(Math.max(0, all.size() - 1)).filter(Backfill::succession).toList();
    boolean goesOn =
        !all.isEmpty()
            && occupancy.queued().stream().noneMatch(PoolOccupancy.Occupant::backfill)
            && (all.get(all.size() - 1).succession() || 2 * successions.size() >= all.size());
    backfillBegan = all.isEmpty() ? now : all.get(all.size() - 1).start();
    backfillLengths =
        goesOn
            ? new TailDistribution(
                successions.stream()
                    .mapToDouble(one -> (double) (one.end() - one.start()))
                    .toArray())
            : null;
  }

  private List<Backfill> backfills(Stream<Attempt> attempts) {
    List<Backfill> found = new ArrayList<>();
    for (Attempt row : attempts.sorted(Comparator.comparingLong(Attempt::opened)).toList()) {
      long end = row.state().ended() ? row.end() : now;
      Backfill last = found.isEmpty() ? null : found.get(found.size() - 1);
      if (last == null || row.opened() > last.end() + LONGEST_GAP) {
        found.add(new Backfill(row.opened(), end, end, false));
      } else {
        found.set(
            found.size() - 1,
            new Backfill(
                last.start(),
                Math.max(last.end(), end),
                Math.min(last.firstEnd(), end),
                last.succession() || (row.opened() >= last.firstEnd() && last.firstEnd() < now)));
      }
    }
    return found;
  }

  /**
   * How much longer it holds its slots, once it has them. A higher {@code chance}, in [0, 1), gives
   * a longer time.
   */
  double left(PoolOccupancy.Occupant occupant, double chance) {
    Attempt attempt = occupant.attempt();
    double elapsed =
        attempt.state() == AttemptState.RUNNING ? (double) (now - attempt.opened()) : 0;
    double own = duration(occupant, elapsed, chance) - elapsed;
    double age = (double) (now - backfillBegan);
    return occupant.backfill() && backfillLengths != null
        ? Math.max(own, backfillLengths.draw(age, 0, chance) - age)
        : own;
  }

  private double duration(PoolOccupancy.Occupant occupant, double elapsed, double chance) {
    TailDistribution past = occupant.backfill() ? backfillDurations.get(occupant.task()) : null;
    long cycle = occupant.attempt().cycle().second();
    TaskProfile profile = model.profile(occupant.task(), cycle);
    double expected =
        Math.max(
            1,
            profile.duration(
                model.schedules().of(occupant.task()).day(cycle), model.load().ordinary()));
    if (past != null) {
      return past.draw(elapsed, expected, chance);
    }
    double ordinary = expected * Math.exp(profile.noise() * Logistic.quantile(chance));
    return ordinary > elapsed
        ? ordinary
        : expected * model.overruns().ratios(expected).draw(elapsed / expected, 1, chance);
  }
}
