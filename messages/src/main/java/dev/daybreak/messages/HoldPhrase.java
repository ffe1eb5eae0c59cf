package dev.daybreak.messages;

/** Approvals of data checks. */
public enum HoldPhrase implements Phrase {
  ID_TAKEN,
  UNKNOWN_TASK,
  DEADLINE_AND_DUE,
  HOLDS,
  HOW_TO_DECIDE,
  NO_DEADLINE_WAITS,
  WAITING,
  NOTHING_CHANGED,
  NOT_AN_APPROVER,
  NONE_OPEN,
  SEND_THE_ID,
  NOTHING_TO_RERUN,
  GOING_ON,
  RERUN_BY_HAND,
  SUBJECT,
  APPROVED,
  REJECTED,
  LAPSED
}
