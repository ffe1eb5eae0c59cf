package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Text;

/** A channel whose service can be asked how a page went. */
public interface TrackedChannel extends Channel {
  /** The {@code detail} is who acknowledged it, or why it did not get through. */
  record DeliveryReport(DeliveryReceipt.DeliveryOutcome outcome, Text detail) {
    public static final DeliveryReport AWAITED =
        new DeliveryReport(DeliveryReceipt.DeliveryOutcome.AWAITED, Text.EMPTY);
  }

  /**
   * Sends a message. Returns the service's id for it, or an empty string if there is none to ask
   * about.
   */
  String place(Message message) throws DeliveryException;

  DeliveryReport ask(Delivery delivery) throws DeliveryException;

  @Override
  default void send(Message message) throws DeliveryException {
    String unusedReceipt = place(message);
  }
}
