package dev.daybreak.core.paging;

/** What became of the calls so far. */
public interface CallLog {
  /** For a backtest, which takes each page as acknowledged at once. */
  CallLog ALL_ANSWERED = page -> true;

  /**
   * Whether the call on a page's route has already gone to those whom this page would go to now.
   */
  boolean hasReached(Event page);
}
