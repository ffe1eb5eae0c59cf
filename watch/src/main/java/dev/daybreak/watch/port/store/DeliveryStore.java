package dev.daybreak.watch.port.store;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Delivery;
import java.util.List;
import java.util.Map;

/** The messages that wait to be sent, how the others went, and which channels are failing. */
public interface DeliveryStore {
  /** Adds deliveries, or records how they went. Of two with the same key, the later wins. */
  void save(List<Delivery> deliveries);

  /** Oldest first. */
  List<Delivery> pending();

  /** A channel's deliveries whose outcome its service has not reported yet. */
  List<Delivery> awaited(String channel);

  /** The deliveries of all of an incident's events, oldest first. */
  List<Delivery> of(String incident);

  /** For each channel whose last send failed, why it failed. */
  Map<String, Text> channelErrors();

  /** An empty error says that a send has succeeded. */
  void saveChannelError(String channel, Text error);
}
