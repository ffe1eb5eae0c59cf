package dev.daybreak.messages;

/** Likely mistakes in the configuration. */
public enum WarningPhrase implements Phrase {
  CALENDAR_LACKS_YEAR,
  NOT_BEING_WATCHED_BECAUSE,
  SCHEDULE_BUT_LAST_RUNS,
  NAMES_TASK_NO_SOURCE,
  JOBS_NAME_NOW,
  STEP_NAMES_TASK_NO,
  ROUTE_NAMES_OWNER_NO,
  FUTURE_ROW,
  DUE_GAP_CHANGED,
  HOURS
}
