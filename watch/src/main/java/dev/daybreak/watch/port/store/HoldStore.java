package dev.daybreak.watch.port.store;

import java.util.List;
import java.util.Optional;

/** The requests for approval. */
public interface HoldStore {
  void save(Hold hold, long now);

  Optional<Hold> find(String id);

  /** Those that were active when they were last saved, oldest first. */
  List<Hold> active();

  /** Those that opened from an instant on, oldest first. */
  List<Hold> since(long from);
}
