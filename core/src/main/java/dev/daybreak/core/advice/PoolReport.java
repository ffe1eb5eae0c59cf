package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.AdvicePhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ForecastPhrase;
import dev.daybreak.messages.Text;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a pool was used over some past days.
 *
 * @param hours the hours of the day in which it was used, in order
 * @param users who used it, the heaviest first
 * @param secondsLost for each deadline that lost any, how much later its occurrences landed in all
 *     than with unlimited slots
 */
public record PoolReport(
    String pool,
    int size,
    List<HourOfUse> hours,
    List<PoolUser> users,
    Map<String, Long> secondsLost) {
  /**
   * The mean number of slots in use during one hour of the day, and the share of that time in which
   * none was free.
   */
  public record HourOfUse(int hour, double meanSlots, double fullShare) {}

  /** A task, or its backfills, with its share of all use. */
  public record PoolUser(String task, boolean backfill, double share) {
    public Text text() {
      return CommonPhrase.NAME_AND_DETAIL.text(
          backfill ? ForecastPhrase.BACKFILL_OF.text(task) : task, Math.round(100 * share) + "%");
    }
  }

  private static final int MOST_NAMED = 5;

  static PoolReport of(
      PoolHistory history, WallClock clock, long from, long now, Map<String, Long> secondsLost) {
    double[] slots = new double[24];
    double[] full = new double[24];
    long since = from;
    int level =
        Optional.ofNullable(history.used.floorEntry(from)).map(Map.Entry::getValue).orElse(0);
    for (Map.Entry<Long, Integer> step : history.used.tailMap(from, false).entrySet()) {
      while (since < step.getKey()) {
        long wall = clock.wall(since);
        long seconds = Math.min(step.getKey() - since, HOUR - Math.floorMod(wall, HOUR));
        int hour = (int) (Math.floorMod(wall, DAY) / HOUR);
        slots[hour] += (double) (level * seconds);
        full[hour] += level >= history.pool.size() ? (double) seconds : 0;
        since += seconds;
      }
      level = step.getValue();
    }
    double secondsEach = Math.max(1, Math.ceil((now - from) / (double) DAY)) * HOUR;
    Map<PoolUser, Double> byUser =
        history.uses.stream()
            .collect(
                Collectors.groupingBy(
                    use ->
                        new PoolUser(
                            use.attempt().task(), use.attempt().trigger() == Trigger.BACKFILL, 0),
                    LinkedHashMap::new,
                    Collectors.summingDouble(
                        use ->
                            (double)
                                (use.slots() * (use.attempt().end() - use.attempt().start())))));
    double total = Math.max(1, byUser.values().stream().mapToDouble(seconds -> seconds).sum());
    return new PoolReport(
        history.pool.name(),
        history.pool.size(),
        IntStream.range(0, 24)
            .filter(hour -> slots[hour] > 0)
            .mapToObj(
                hour -> new HourOfUse(hour, slots[hour] / secondsEach, full[hour] / secondsEach))
            .toList(),
        byUser.entrySet().stream()
            .map(
                one ->
                    new PoolUser(
                        one.getKey().task(), one.getKey().backfill(), one.getValue() / total))
            .sorted(Comparator.comparingDouble(PoolUser::share).reversed())
            .toList(),
        secondsLost);
  }

  public Text title() {
    return AdvicePhrase.POOL_TITLE.text(pool, size);
  }

  public Text usersText() {
    return AdvicePhrase.POOL_USERS.text(
        Text.names(MOST_NAMED, users.stream().map(PoolUser::text).toList()));
  }

  public Text lostText() {
    return secondsLost.isEmpty()
        ? AdvicePhrase.POOL_COST_NOTHING.text()
        : AdvicePhrase.POOL_COST.text(
            Text.names(
                secondsLost.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(
                        one ->
                            CommonPhrase.NAME_AND_DETAIL.text(
                                one.getKey(), TimeText.length(one.getValue())))
                    .toList()));
  }
}
