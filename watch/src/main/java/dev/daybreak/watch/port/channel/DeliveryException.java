package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;

/** A message did not arrive. The text is shown to users, and holds no secret. */
public final class DeliveryException extends Exception implements Explained {
  private final transient Text text;
  private final boolean permanent;
  private final long retryAfter;

  private DeliveryException(Text text, boolean permanent, long retryAfter) {
    super(text.english());
    this.text = text;
    this.permanent = permanent;
    this.retryAfter = retryAfter;
  }

  /** The {@code retryAfter} is the seconds for which the service must be left alone, or 0. */
  public static DeliveryException tryLater(Text message, long retryAfter) {
    return new DeliveryException(message, false, retryAfter);
  }

  /** Trying again is no use until someone changes the configuration or the service. */
  public static DeliveryException needsOperator(Text message) {
    return new DeliveryException(message, true, 0);
  }

  @Override
  public Text text() {
    return text;
  }

  public boolean permanent() {
    return permanent;
  }

  public long retryAfter() {
    return retryAfter;
  }
}
