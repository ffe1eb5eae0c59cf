package dev.daybreak.watch.outbox;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.outbox.TrackedChannel;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Asks a service how its pages went, for as long as the answer can change anything. */
final class Receipts {
  private static final System.Logger LOG = System.getLogger("daybreak");
  private static final long ASK_EVERY = 5;

  /** A phone call is long over by then. An alert is asked about less often from then on. */
  private static final long LONGEST_CALL = 10 * MINUTE;

  private final String name;
  private final TrackedChannel channel;
  private final Sender.Office office;
  private final Map<String, Long> askedAt = new HashMap<>();

  Receipts(String name, TrackedChannel channel, Sender.Office office) {
    this.name = name;
    this.channel = channel;
    this.office = office;
  }

  /**
   * Asks about one receipt, so that a slow service keeps no page waiting for long. Returns whether
   * it did.
   */
  boolean askNext(long now) {
    Map<String, List<Delivery>> awaited =
        office.store().awaited(name).stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.receipt().id() + (channel.traits().rings() ? "" : one.posted().id()),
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

  private TrackedChannel.Report ask(Delivery delivery) {
    try {
      return channel.ask(delivery);
    } catch (DeliveryException | RuntimeException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Channel "
              + name
              + " does not say how a page went: "
              + (e instanceof DeliveryException ? e.getMessage() : e.getClass().getSimpleName()));
      return new TrackedChannel.Report(
          e instanceof DeliveryException known && known.permanent()
              ? Receipt.Outcome.UNKNOWN
              : Receipt.Outcome.AWAITED,
          "");
    }
  }

  private void record(List<Delivery> message, TrackedChannel.Report report, long age) {
    boolean awaited = report.outcome() == Receipt.Outcome.AWAITED;
    if (awaited && (channel.traits().rings() ? age < LONGEST_CALL : isUnanswered(message.get(0)))) {
      return;
    }
    List<Delivery> known =
        message.stream()
            .map(
                one ->
                    one.went(awaited ? Receipt.Outcome.UNKNOWN : report.outcome(), report.detail()))
            .toList();
    // The follow-up comes first, since after a crash only an awaited receipt is asked about again.
    if (report.outcome() == Receipt.Outcome.UNREACHABLE
        || report.outcome() == Receipt.Outcome.ACKNOWLEDGED) {
      known.forEach(office.followUp());
    }
    office.store().save(known);
    office.counts().count(report.outcome().missed() ? known : List.of());
  }

  private boolean isUnanswered(Delivery page) {
    return office.store().calls().of(page.posted().event().incident()).stream()
        .anyMatch(
            call ->
                call.page().equals(page.posted().id())
                    && call.open()
                    && call.stage() != Call.Stage.ACKNOWLEDGED);
  }
}
