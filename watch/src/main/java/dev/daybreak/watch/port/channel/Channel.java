package dev.daybreak.watch.port.channel;

import java.util.List;

/**
 * A way of reaching people. It only sends and classifies its failures. The channel's sender handles
 * retries, rate limits and digests.
 */
public interface Channel {
  ChannelCapabilities capabilities();

  void send(Message message) throws DeliveryException;

  /**
   * Called every minute with the sent pages that are still open, so that they can be sent again to
   * a service that may lose them.
   */
  default void remind(List<StoredEvent> pages) throws DeliveryException {}
}
