package dev.daybreak.watch.port.store;

import dev.daybreak.core.paging.PagingState;

/** What the last decision left for the next one. */
public interface PagingStateStore {
  PagingState load();

  /** When the saved decision was made, or {@link Times#NONE} if there is none. */
  long decidedAt();

  void save(long decidedAt, PagingState state);
}
