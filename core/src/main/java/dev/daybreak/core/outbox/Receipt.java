package dev.daybreak.core.outbox;

/**
 * What a service has said of a page that it took.
 *
 * @param id the service's name for it; empty if the service cannot be asked
 * @param at when it took it
 */
public record Receipt(String id, long at, Outcome outcome) {
  public static final Receipt NONE = new Receipt("", 0, Outcome.UNKNOWN);

  /** How it went. */
  public enum Outcome {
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
