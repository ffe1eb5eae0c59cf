package dev.daybreak.watch.port.store;

import java.util.Optional;

/**
 * The last good copy of each rota's calendar feed, for a server that starts while the feed is down.
 */
public interface RotaFeedStore {
  void save(String rota, String calendar);

  Optional<String> load(String rota);
}
