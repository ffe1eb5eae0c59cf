package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.ZoneId;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is stated and what is assumed about a pipeline's firings, from one instant until the next
 * period.
 *
 * @param since {@link Times#NONE} for the first period
 * @param stated null where no source or file gives a schedule
 * @param assumed null where {@code stated} says it all, or the runs follow no pattern
 * @param firstCycle the first of the runs that the assumptions were made from, or NONE
 */
public record SchedulePeriod(
    long since,
    @Nullable Schedule stated,
    ZoneId zone,
    CycleNaming naming,
    @Nullable AssumedSchedule assumed,
    long firstCycle) {
  WallClock clock() {
    return WallClock.of(zone);
  }

  Recurrence times() {
    if (assumed != null) {
      return assumed.times();
    }
    return stated instanceof Schedule.Cron cron
        ? new Recurrence.Wall(cron, clock())
        : Recurrence.NEVER;
  }

  /** The shortest gap between two firings, up to a day. */
  long step() {
    if (assumed != null && assumed.interval() > 0) {
      return Math.min(DAY, assumed.interval());
    }
    int[] clocks =
        assumed != null
            ? assumed.seconds()
            : stated instanceof Schedule.Cron cron ? cron.clocks() : new int[] {0};
    return IntStream.range(1, clocks.length)
        .mapToLong(i -> clocks[i] - clocks[i - 1])
        .reduce(DAY - clocks[clocks.length - 1] + clocks[0], Math::min);
  }

  /** Whether the times of day are stated. */
  boolean exact() {
    return stated instanceof Schedule.Cron || (stated instanceof Schedule.At && step() == DAY);
  }

  boolean states(@Nullable Schedule schedule, ZoneId otherZone) {
    return Objects.equals(stated, schedule) && zone.equals(otherZone);
  }

  SchedulePeriod from(long newSince, CycleNaming newNaming, @Nullable AssumedSchedule newAssumed) {
    return new SchedulePeriod(newSince, stated, zone, newNaming, newAssumed, firstCycle);
  }
}
