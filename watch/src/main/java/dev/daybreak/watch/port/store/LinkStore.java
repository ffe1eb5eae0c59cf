package dev.daybreak.watch.port.store;

/** The key that signs the links in messages, and the links that have been used. */
public interface LinkStore {
  /** Returns the stored key. If there is none yet, the given one is stored. */
  String keyOrElse(String newKey);

  void markUsed(String token, long now);

  boolean isUsed(String token);
}
