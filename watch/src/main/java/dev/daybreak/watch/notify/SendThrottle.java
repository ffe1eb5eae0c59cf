package dev.daybreak.watch.notify;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.Delivery;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** How fast one recipient on one channel may be written to. */
final class SendThrottle {
  private static final int MOST_SINGLY = 3;
  private static final int MOST_IN_DIGEST = 500;
  private static final long FIRST_PAUSE = 2;
  private static final long LONGEST_PAUSE = MINUTE;
  private static final int KEPT_FOR_PAGES = 2;

  private final ChannelCapabilities capabilities;
  private final Deque<Long> sent;

  // Each non-urgent message makes this pause four times as long, so that even a slow stream of them
  // is merged into digests.
  private long pause;
  private long lastNotice = NONE;

  /** The {@code sent} are the times of the tries that count against its limits. */
  SendThrottle(ChannelCapabilities capabilities, Deque<Long> sent) {
    this.sent = sent;
    this.capabilities = capabilities;
  }

  /**
   * Whether to attempt the send. A page that the rate limit delays by under a minute just waits, so
   * that it does not count as failed and wake someone else.
   */
  boolean worthTrying(List<Delivery> message, long now) {
    return allows(urgent(message.get(0)), now)
        || (message.get(0).page() && !allows(true, now + MINUTE + 1));
  }

  /** Whether the service's limits leave room for a message. */
  boolean allows(boolean urgent, long now) {
    return capabilities.limits().stream()
        .allMatch(
            limit ->
                sent.stream().filter(time -> time >= now - limit.seconds() && time <= now).count()
                    < limit.messages()
                        - (urgent || limit.messages() <= 2 * KEPT_FOR_PAGES ? 0 : KEPT_FOR_PAGES));
  }

  /** Counts a try against the rate limits. Services count failed tries too. */
  void tried(long now) {
    sent.add(now);
    long longest =
        capabilities.limits().stream()
            .mapToLong(ChannelCapabilities.Limit::seconds)
            .max()
            .orElse(0);
    sent.removeIf(time -> time < now - longest);
  }

  void noticeSent(long now) {
    pause =
        lastNotice == NONE || now - lastNotice > 2 * LONGEST_PAUSE
            ? FIRST_PAUSE
            : Math.min(LONGEST_PAUSE, 4 * pause);
    lastNotice = now;
  }

  static boolean urgent(Delivery one) {
    return one.page() || one.posted().event().type() == Event.Type.APPROVAL;
  }

  /**
   * Chooses which of the recipient's waiting deliveries go in the next message. Empty if none is
   * due.
   */
  List<Delivery> next(List<Delivery> waiting, long now) {
    List<Delivery> pages = waiting.stream().filter(Delivery::page).toList();
    List<Delivery> others = waiting.stream().filter(one -> !urgent(one)).toList();
    List<Delivery> wanted;
    if (waiting.stream().anyMatch(one -> one.summary() && one.tries() < MOST_SINGLY)) {
      wanted = Stream.concat(pages.stream(), others.stream()).toList();
    } else if (pages.size() > MOST_SINGLY
        || capabilities.rings()
        || pages.stream().map(Delivery::posted).distinct().count() == 1) {
      wanted = pages;
    } else {
      wanted = pages.stream().min(Comparator.comparingLong(Delivery::nextTry)).stream().toList();
    }
    if (!due(wanted, now)) {
      // An approval has buttons of its own, and so is never part of a digest.
      wanted =
          waiting.stream()
              .filter(one -> !one.page() && urgent(one) && due(List.of(one), now))
              .limit(1)
              .toList();
    }
    if (wanted.isEmpty() && pages.isEmpty() && !others.isEmpty() && now >= lastNotice + pause) {
      wanted = others.size() > MOST_SINGLY || pause > FIRST_PAUSE ? others : others.subList(0, 1);
    }
    return due(wanted, now)
        ? wanted.subList(0, Math.min(MOST_IN_DIGEST, wanted.size()))
        : List.of();
  }

  /**
   * Whether any of the deliveries is due. A next try that is over an hour away also counts, because
   * it means that the clock was set back.
   */
  private static boolean due(List<Delivery> some, long now) {
    return some.stream().anyMatch(one -> one.nextTry() <= now || one.nextTry() > now + HOUR);
  }
}
