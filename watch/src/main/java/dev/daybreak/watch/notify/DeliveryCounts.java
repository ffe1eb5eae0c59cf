package dev.daybreak.watch.notify;

import dev.daybreak.watch.port.channel.Delivery;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Counts what this server has done with each channel's messages since it started. */
public record DeliveryCounts(MeterRegistry registry) {
  private static final List<Duration> BUCKETS =
      Stream.of(1, 2, 5, 15, 30, 60, 300, 1800).map(Duration::ofSeconds).toList();

  /**
   * Makes a channel's counts show as 0 before its first message, so that the first failure is an
   * increase.
   */
  void register(String channel) {
    sent(channel);
    failed(channel);
    dropped(channel);
    delay(channel);
  }

  /** Counts deliveries that have just changed. */
  void count(List<Delivery> deliveries) {
    for (Delivery one : deliveries) {
      if (one.progress() == Delivery.Progress.DROPPED) {
        dropped(one.channel()).increment();
      } else if (one.progress() != Delivery.Progress.SENT || one.receipt().outcome().missed()) {
        failed(one.channel()).increment();
      } else {
        sent(one.channel()).increment();
        // Measure a redial's delay from when that redial was due, not from the original page.
        long decided = one.round() == 0 ? one.posted().event().at() : one.nextTry();
        delay(one.channel()).record(Duration.ofSeconds(Math.max(0, one.receipt().at() - decided)));
      }
    }
  }

  private Counter sent(String channel) {
    return counter("sent", "Messages that a channel's service has taken.", channel);
  }

  private Counter failed(String channel) {
    return counter("failed", "Tries that failed, and calls that did not get through.", channel);
  }

  private Counter dropped(String channel) {
    return counter(
        "dropped", "Messages that were no longer wanted, or could never arrive.", channel);
  }

  private Counter counter(String name, String help, String channel) {
    return Counter.builder("daybreak.messages." + name)
        .description(help)
        .tag("channel", channel)
        .register(registry);
  }

  private Timer delay(String channel) {
    return Timer.builder("daybreak.delivery")
        .description("From a decision to the delivery of its message.")
        .tag("channel", channel)
        .serviceLevelObjectives(BUCKETS.toArray(Duration[]::new))
        .register(registry);
  }
}
