package dev.daybreak.watch.port.store;

import java.util.Optional;

/**
 * The browsers that are signed in. Only digests are stored, so a copy of the store signs nobody in.
 */
public interface SessionStore {

  /** The {@code seal} ties it to the token that it was opened with. */
  record Session(String digest, String seal, long openedAt) {}

  void add(Session session);

  Optional<Session> find(String digest);

  void remove(String digest);
}
