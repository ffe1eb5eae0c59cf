package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.statistics.Quantiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToLongFunction;

/**
 * Notices that a task's waits, or the time that it loses to retries, have changed for good. Its
 * newest runs are then replayed in place of the older ones.
 */
final class RecentDelays {
  private static final int MOST_RUNS = 24;

  /** A streak of long or short delays is a change if chance would make it rarer than this. */
  private static final double RARE = 0.002;

  /** No delay counts as rarer than this, so a change needs three runs. */
  private static final double RAREST_DELAY = 0.05;

  /** A delay as common as this ends a streak. */
  private static final double COMMON = 0.8;

  /** Delays that differ by no more seconds than this are alike. */
  private static final long ALIKE = MINUTE;

  /**
   * One in so many past days is replayed as it was, since a streak says nothing about rare trouble.
   */
  private static final int KEPT = 10;

  /** A successful run's delays in seconds, and the profile of its hour. */
  record Delays(TaskProfile profile, long waited, long setback, long failedAfter) {}

  private final List<Delays> newWaits;
  private final List<Delays> newSetbacks;

  /** The runs are read only as far back as they are unusual. */
  RecentDelays(Iterable<Delays> newestFirst) {
    newWaits = streak(newestFirst, Delays::waited, (profile, night) -> profile.waits[night]);
    newSetbacks =
        streak(
            newestFirst,
            Delays::setback,
            (profile, night) ->
                profile.setbacks.length == 0
                    ? 0
                    : profile.setbacks[night] * Math.exp(profile.level));
  }

  /**
   * The newest runs that are all on one side of what the profiles replay; none if that may be
   * chance.
   */
  private static List<Delays> streak(
      Iterable<Delays> newestFirst,
      ToLongFunction<Delays> delay,
      ToDoubleBiFunction<TaskProfile, Integer> replayed) {
    List<Delays> read = new ArrayList<>();
    double asLong = RAREST_DELAY;
    double asShort = RAREST_DELAY;
    double rarest = RARE;
    int length = 0;
    for (Delays run : newestFirst) {
      int nights = run.profile().waits.length;
      int longer = 0;
      int shorter = 0;
      for (int night = 0; night < nights; night++) {
        double more = replayed.applyAsDouble(run.profile(), night) - delay.applyAsLong(run);
        longer += more >= -ALIKE ? 1 : 0;
        shorter += more <= ALIKE ? 1 : 0;
      }
      asLong = Math.max(asLong, longer / (double) nights);
      asShort = Math.max(asShort, shorter / (double) nights);
      if (Math.min(asLong, asShort) >= COMMON || read.size() == MOST_RUNS) {
        break;
      }
      read.add(run);
      double chance = Math.pow(Math.min(asLong, asShort), read.size());
      if (chance < rarest) {
        rarest = chance;
        length = read.size();
      }
    }
    return read.subList(0, length);
  }

  /**
   * Changes a profile that nobody else holds yet. Its arrays may be shared, so they are replaced.
   */
  void applyTo(TaskProfile profile) {
    if (!newWaits.isEmpty()) {
      double[] waits =
          newWaits.stream()
              .mapToDouble(
                  run ->
                      (double)
                          Math.max(0, run.waited() - run.profile().usualWait + profile.usualWait))
              .toArray();
      profile.waits = profile.waits.clone();
      replace(profile, waits.length, (night, run) -> profile.waits[night] = (float) waits[run]);
      profile.usualWait = Math.round(Quantiles.median(waits));
      // A wait that used to be usual should wake nobody when it comes back.
      profile.longWait = Math.max(profile.longWait, Math.round(Quantiles.of(waits, 1)));
    }
    if (!newSetbacks.isEmpty()) {
      profile.ratios = profile.ratios.clone();
      profile.failures = Arrays.copyOf(profile.failures, profile.ratios.length);
      replace(
          profile,
          newSetbacks.size(),
          (night, run) -> {
            double unaided =
                profile.ratios[night]
                    - (profile.setbacks.length == 0 ? 0 : profile.setbacks[night]);
            profile.ratios[night] =
                (float)
                    (Math.max(0, unaided)
                        + newSetbacks.get(run).setback() / Math.exp(profile.level));
            profile.failures[night] = (float) newSetbacks.get(run).failedAfter();
          });
    }
  }

  private static void replace(
      TaskProfile profile, int runs, BiConsumer<Integer, Integer> nightByRun) {
    for (int night = 0; night < profile.waits.length; night++) {
      if (night % KEPT != KEPT - 1) {
        nightByRun.accept(night, night % runs);
      }
    }
  }
}
