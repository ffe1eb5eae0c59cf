package dev.daybreak.store;

import dev.daybreak.core.paging.PagingState;
import dev.daybreak.watch.port.store.PagingStateStore;

/** The paging state, as one JSON value. */
record SqlPagingStateStore(SingleValues values) implements PagingStateStore {
  private static final String STATE = "ledger";
  private static final String DECIDED = "decided";

  @Override
  public PagingState load() {
    return values
        .get(STATE)
        .map(StoredJson::parse)
        .map(StoredJson::pagingState)
        .orElse(PagingState.EMPTY);
  }

  @Override
  public long decidedAt() {
    return values.time(DECIDED);
  }

  @Override
  public void save(long decidedAt, PagingState state) {
    values.put(STATE, StoredJson.of(state));
    values.put(DECIDED, Long.toString(decidedAt));
  }
}
