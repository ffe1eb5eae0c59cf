package dev.daybreak.watch.notify;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.channel.TrackedChannel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a service how its pages went, for as long as the answer can change anything. */
final class ReceiptPoller {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final long ASK_EVERY = 5;

  /**
   * Any phone call has ended after this many seconds. An alert that is older is polled less often.
   */
  private static final long LONGEST_CALL = 10 * MINUTE;

  private final String name;
  private final TrackedChannel channel;
  private final RetryingSender.SenderContext context;
  private final Map<String, Long> askedAt = new HashMap<>();

  ReceiptPoller(String name, TrackedChannel channel, RetryingSender.SenderContext context) {
    this.name = name;
    this.channel = channel;
    this.context = context;
  }

  /**
   * Asks about one receipt, so that a slow service keeps no page waiting for long. Returns whether
   * it did.
   */
  boolean askNext(long now) {
    Map<String, List<Delivery>> awaited =
        context.stores().deliveries().awaited(name).stream()
            .collect(
                Collectors.groupingBy(
                    one ->
                        one.receipt().id()
                            + (channel.capabilities().rings() ? "" : one.posted().id()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    askedAt.keySet().retainAll(awaited.keySet());
    for (Map.Entry<String, List<Delivery>> message : awaited.entrySet()) {
      Delivery first = message.getValue().get(0);
      long age = now - first.receipt().at();
      long last = askedAt.getOrDefault(message.getKey(), first.receipt().at());
      if (Math.abs(now - last) >= (age > LONGEST_CALL ? MINUTE : ASK_EVERY)) {
        askedAt.put(message.getKey(), now);
        record(message.getValue(), ask(first), age);
        return true;
      }
    }
    return false;
  }

  private TrackedChannel.DeliveryReport ask(Delivery delivery) {
    try {
      return channel.ask(delivery);
    } catch (DeliveryException | RuntimeException e) {
      LOG.warn(
          "Channel "
              + name
              + " does not say how a page went: "
              + (e instanceof DeliveryException ? e.getMessage() : e.getClass().getSimpleName()));
      return new TrackedChannel.DeliveryReport(
          e instanceof DeliveryException known && known.permanent()
              ? DeliveryReceipt.DeliveryOutcome.UNKNOWN
              : DeliveryReceipt.DeliveryOutcome.AWAITED,
          Text.EMPTY);
    }
  }

  private void record(List<Delivery> message, TrackedChannel.DeliveryReport report, long age) {
    boolean awaited = report.outcome() == DeliveryReceipt.DeliveryOutcome.AWAITED;
    if (awaited
        && (channel.capabilities().rings() ? age < LONGEST_CALL : isUnanswered(message.get(0)))) {
      return;
    }
    List<Delivery> known =
        message.stream()
            .map(
                one ->
                    one.went(
                        awaited ? DeliveryReceipt.DeliveryOutcome.UNKNOWN : report.outcome(),
                        report.detail()))
            .toList();
    // Follow up before saving the outcome. After a crash, only receipts still stored as awaited are
    // polled again.
    if (report.outcome() == DeliveryReceipt.DeliveryOutcome.UNREACHABLE
        || report.outcome() == DeliveryReceipt.DeliveryOutcome.ACKNOWLEDGED) {
      known.forEach(context.followUp());
    }
    context.stores().deliveries().save(known);
    context.counts().count(report.outcome().missed() ? known : List.of());
  }

  private boolean isUnanswered(Delivery page) {
    return context.stores().calls().of(page.posted().event().incident()).stream()
        .anyMatch(
            call ->
                call.page().equals(page.posted().id())
                    && call.open()
                    && call.stage() != Call.CallState.ACKNOWLEDGED);
  }
}
