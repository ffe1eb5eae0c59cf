package dev.daybreak.store;

import dev.daybreak.watch.port.store.SettingsStore;
import java.util.Optional;

/** The settings, as one value. */
record SqlSettingsStore(SingleValues values) implements SettingsStore {
  private static final String SETTINGS = "settings";

  @Override
  public Optional<String> load() {
    return values.get(SETTINGS);
  }

  @Override
  public void save(String yaml) {
    values.put(SETTINGS, yaml);
  }
}
