package dev.daybreak.messages;

/** How well the calls and forecasts did. */
public enum ScorecardPhrase implements Phrase {
  RUNS_CSV_NO_RUN,
  NEVER_LANDED,
  LATE_BY,
  NEEDLESS,
  STILL_OPEN,
  REPAIRED_TIME,
  OCCURRENCES,
  LATE_ONES,
  WARNED_TIME,
  MEAN_NOTICE,
  CALLS,
  NEEDLESS_CALLS,
  OCCURRENCES_PAGED_NEEDLESSLY,
  FORECAST_ERROR,
  BAND_COVERAGE_IDEAL,
  BRIER_SCORE_IDEAL
}
