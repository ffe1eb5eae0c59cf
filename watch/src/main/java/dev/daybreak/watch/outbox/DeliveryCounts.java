package dev.daybreak.watch.outbox;

import dev.daybreak.core.outbox.Delivery;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What this server has done with each channel's messages since it started. */
public final class DeliveryCounts {
  /** The upper ends of the histogram's buckets, in seconds. */
  public static final List<Long> BOUNDS = List.of(1L, 2L, 5L, 15L, 30L, 60L, 300L, 1800L);

  /**
   * One channel's counts.
   *
   * @param failed tries that failed, and calls that did not get through
   * @param seconds from decision to delivery, summed over those that were sent
   * @param within for each bound, how many were sent within it
   */
  public record Counts(long sent, long failed, long dropped, long seconds, List<Long> within) {}

  private static final Counts ZERO = new Counts(0, 0, 0, 0, Collections.nCopies(BOUNDS.size(), 0L));

  private final Map<String, Counts> byChannel = new HashMap<>();

  /** Counts deliveries that have just changed. */
  public synchronized void count(List<Delivery> deliveries) {
    for (Delivery one : deliveries) {
      Counts old = of(one.channel());
      boolean dropped = one.progress() == Delivery.Progress.DROPPED;
      boolean sent = one.progress() == Delivery.Progress.SENT && !one.receipt().outcome().missed();
      // A redial is counted from its own turn, and not from its page.
      long seconds =
          sent
              ? Math.max(
                  0,
                  one.receipt().at()
                      - (one.round() == 0 ? one.posted().event().at() : one.nextTry()))
              : 0;
      List<Long> within =
          IntStream.range(0, BOUNDS.size())
              .mapToObj(i -> old.within().get(i) + (sent && seconds <= BOUNDS.get(i) ? 1 : 0))
              .toList();
      byChannel.put(
          one.channel(),
          new Counts(
              old.sent() + (sent ? 1 : 0),
              old.failed() + (sent || dropped ? 0 : 1),
              old.dropped() + (dropped ? 1 : 0),
              old.seconds() + seconds,
              within));
    }
  }

  public synchronized Counts of(String channel) {
    return byChannel.getOrDefault(channel, ZERO);
  }
}
