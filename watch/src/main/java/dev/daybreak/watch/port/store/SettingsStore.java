package dev.daybreak.watch.port.store;

import java.util.Optional;

/** The settings that were last in force, as YAML without a server's own keys, for an export. */
public interface SettingsStore {
  Optional<String> load();

  void save(String yaml);
}
