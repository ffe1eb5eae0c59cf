package dev.daybreak.watch.port.channel;

/**
 * What a service has reported about a page that it accepted.
 *
 * @param id the service's name for it; empty if the service cannot be asked
 * @param at when the service accepted it
 */
public record DeliveryReceipt(String id, long at, DeliveryOutcome outcome) {
  public static final DeliveryReceipt NONE = new DeliveryReceipt("", 0, DeliveryOutcome.UNKNOWN);

  /** How it went. */
  public enum DeliveryOutcome {
    /** The service does not say, or was no longer asked. */
    UNKNOWN,
    AWAITED,
    /** A person picked up, or their voicemail did. */
    ANSWERED,
    NO_ANSWER,
    /** The number is busy or dead. */
    UNREACHABLE,
    /** Someone acknowledged it in the service itself. */
    ACKNOWLEDGED;

    public boolean missed() {
      return this == NO_ANSWER || this == UNREACHABLE;
    }
  }
}
