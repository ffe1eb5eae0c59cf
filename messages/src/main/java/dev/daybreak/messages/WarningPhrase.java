package dev.daybreak.messages;

/** Likely mistakes in the configuration. */
public enum WarningPhrase implements Phrase {
  CALENDAR_LACKS_YEAR,
  NOT_WATCHED,
  SCHEDULE_CONTRADICTED,
  UNKNOWN_TASK,
  JOBS_RENAMED,
  STEP_HAS_UNKNOWN_TASK,
  ROUTE_HAS_UNKNOWN_OWNER,
  FUTURE_ROW,
  AMBIGUOUS_GROUP,
  TOO_MANY_SLOTS,
  UNKNOWN_POOL,
  UNREACHABLE_ON_ROTA,
  CUTOFF_NEEDED
}
