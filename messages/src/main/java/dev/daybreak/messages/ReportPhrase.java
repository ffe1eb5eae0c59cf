package dev.daybreak.messages;

/** The roll-call, the evening check and the causes of lateness. */
public enum ReportPhrase implements Phrase {
  NONE_DUE_TODAY,
  BAD_RANGE,
  ON_TIME_SUMMARY,
  BY_DEADLINE,
  BY_OWNER,
  BY_TASK,
  SECTION,
  MARKED_DELIVERED,
  SKIPPED,
  REASON_AND_MINUTES,
  TALLY_LINE,
  EMPTY_ROTA,
  RUNS_UNSEEN,
  EVENING,
  LATE_START,
  QUEUEING,
  SLOW_RUN,
  RETRIES,
  APPROVAL,
  TOO_LITTLE_SPARE_TIME,
  SLACK_SHRINKING,
  ROLL_CALL,
  ON_TIME_TODAY,
  DONE,
  LATE,
  MISSING,
  MISSING_SINCE,
  STATUS_AND_DUE
}
