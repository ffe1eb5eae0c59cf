package dev.daybreak.messages;

/** Times, lengths of time and schedules. */
public enum TimePhrase implements Phrase {
  NAMED_FOR_PREVIOUS,
  DATED,
  SECONDS,
  MINUTES,
  HOURS_AND_MINUTES,
  DAYS,
  NEVER,
  IRREGULARLY,
  ON_SCHEDULE,
  EVERY,
  TIMES_A_DAY,
  DAILY,
  MONTHLY_FROM_END,
  MONTHLY_BY_PLACE,
  WORKING_DAY,
  ON_WEEKDAYS,
  EVERY_DAYS,
  DAYS_AND_HOURS,
  ANY_DAY
}
