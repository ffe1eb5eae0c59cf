package dev.daybreak.watch.port.store;

import dev.daybreak.watch.port.channel.StoredEvent;
import java.util.List;
import java.util.Optional;

/** Every page, notice and other event. An event never changes once it is added. */
public interface EventStore {
  void add(List<StoredEvent> events);

  Optional<StoredEvent> find(String id);

  /** The newest events, of one incident unless that is empty, newest first. */
  List<StoredEvent> newest(String incident, int limit);

  /** The pages since an instant, and the events of occurrences that joined them, oldest first. */
  List<StoredEvent> pagesSince(long since);

  boolean isResolved(String incident);

  /** Whether any page is stored, a test or not. */
  boolean hasPages();
}
