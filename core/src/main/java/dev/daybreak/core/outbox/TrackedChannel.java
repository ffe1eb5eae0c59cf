package dev.daybreak.core.outbox;

/** A channel whose service can be asked how a page went. */
public interface TrackedChannel extends Channel {
  /** The {@code detail} is who acknowledged it, or why it did not get through. */
  record Report(Receipt.Outcome outcome, String detail) {
    public static final Report AWAITED = new Report(Receipt.Outcome.AWAITED, "");
  }

  /** Sends a message. Returns the service's id for it, or nothing if there is none to ask about. */
  String place(Message message) throws DeliveryException;

  Report ask(Delivery delivery) throws DeliveryException;

  @Override
  default void send(Message message) throws DeliveryException {
    String unusedReceipt = place(message);
  }
}
