package dev.daybreak.watch.scan;

import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.watch.port.store.DeadlineStore;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Remembers when each deadline was first watched, so that adding one does not page for its past
 * occurrences.
 */
public final class WatchedDeadlines {
  private final DeadlineStore store;
  private final Map<String, Long> since = new ConcurrentHashMap<>();

  public WatchedDeadlines(DeadlineStore store) {
    this.store = store;
  }

  /** By name. A deadline that has not been seen before is watched from {@code now}. */
  public Map<String, Long> since(Settings settings, long now) {
    Map<String, Long> configured = new HashMap<>();
    for (Deadline deadline : settings.deadlines()) {
      configured.put(deadline.name(), since(deadline.name(), now));
    }
    return configured;
  }

  long since(String name, long now) {
    if (!since.containsKey(name)) {
      since.putIfAbsent(name, store.watchedSince(name, now));
    }
    return since.getOrDefault(name, now);
  }

  /** When this server first had a deadline to watch; {@code now} if it has had none. */
  public long earliest(long now) {
    return since.values().stream().reduce(now, Math::min);
  }
}
