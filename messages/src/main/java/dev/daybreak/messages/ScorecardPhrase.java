package dev.daybreak.messages;

/** How well the calls and forecasts did. */
public enum ScorecardPhrase implements Phrase {
  NOTHING_TO_REPLAY,
  NEVER_LANDED,
  LATE_BY,
  NEEDLESS,
  STILL_OPEN,
  REPAIRED_IN_TIME,
  OCCURRENCES,
  LATE_ONES,
  WARNED_IN_TIME,
  MEAN_NOTICE,
  CALLS,
  NEEDLESS_CALLS,
  OCCURRENCES_PAGED_NEEDLESSLY,
  FORECAST_ERROR,
  BAND_COVERAGE,
  BRIER_SCORE
}
