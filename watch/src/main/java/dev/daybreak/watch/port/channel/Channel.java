package dev.daybreak.watch.port.channel;

import java.util.List;

/**
 * A way of reaching people. It sends and names its failures; retries, limits and merging are the
 * sender's.
 */
public interface Channel {
  ChannelCapabilities capabilities();

  void send(Message message) throws DeliveryException;

  /**
   * Hears every minute of the pages that it has sent and that are still open, for a service that
   * forgets.
   */
  default void remind(List<StoredEvent> pages) throws DeliveryException {}
}
