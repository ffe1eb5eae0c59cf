package dev.daybreak.store;

import dev.daybreak.watch.port.store.RotaFeedStore;
import java.util.Optional;

/** Calendar feeds in SQL. */
record SqlRotaFeedStore(Database database) implements RotaFeedStore {
  @Override
  public void save(String rota, String calendar) {
    new SingleValues(database).put("rota feed " + rota, calendar);
  }

  @Override
  public Optional<String> load(String rota) {
    return new SingleValues(database).get("rota feed " + rota);
  }
}
