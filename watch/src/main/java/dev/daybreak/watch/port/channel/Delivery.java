package dev.daybreak.watch.port.channel;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Text;

/**
 * The sending of one event to one recipient on one channel.
 *
 * @param person whom it is for; empty for the channel's group
 * @param round which call of its page it is, from 0
 * @param summary whether it sums up a time when the server was down, and so is merged with all the
 *     other waiting deliveries
 * @param error why the last try failed, or empty
 */
public record Delivery(
    StoredEvent posted,
    String channel,
    String person,
    int round,
    Progress progress,
    boolean summary,
    int tries,
    long nextTry,
    Text error,
    DeliveryReceipt receipt) {
  /** Whether it has been sent. */
  public enum Progress {
    PENDING,
    SENT,
    /** It was no longer wanted, or could never arrive. */
    DROPPED
  }

  public static Delivery pending(
      StoredEvent posted, String channel, String person, int round, boolean summary, long now) {
    return new Delivery(
        posted,
        channel,
        person,
        round,
        Progress.PENDING,
        summary,
        0,
        now,
        Text.EMPTY,
        DeliveryReceipt.NONE);
  }

  public boolean page() {
    return posted.event().type() == Event.Type.PAGE;
  }

  public Delivery sent(DeliveryReceipt newReceipt) {
    return new Delivery(
        posted,
        channel,
        person,
        round,
        Progress.SENT,
        summary,
        tries + 1,
        nextTry,
        Text.EMPTY,
        newReceipt);
  }

  public Delivery went(DeliveryReceipt.DeliveryOutcome outcome, Text why) {
    return new Delivery(
        posted,
        channel,
        person,
        round,
        progress,
        summary,
        tries,
        nextTry,
        why,
        new DeliveryReceipt(receipt.id(), receipt.at(), outcome));
  }

  public Delivery dropped(Text why) {
    return new Delivery(
        posted, channel, person, round, Progress.DROPPED, summary, tries, nextTry, why, receipt);
  }

  public Delivery failed(Text why, long retryAt) {
    return new Delivery(
        posted,
        channel,
        person,
        round,
        Progress.PENDING,
        summary,
        tries + 1,
        retryAt,
        why,
        receipt);
  }
}
