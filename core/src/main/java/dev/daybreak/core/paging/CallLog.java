package dev.daybreak.core.paging;

/** What became of the calls so far. */
public interface CallLog {
  /** For a backtest, which takes each page as acknowledged at once. */
  CallLog ALL_ANSWERED = (page, byAnyCall) -> true;

  /**
   * Whether the call on a page's route has already gone to those whom this page would go to now.
   * With {@code byAnyCall}, the other calls about the same cause count too.
   */
  boolean hasReached(Event page, boolean byAnyCall);
}
