package dev.daybreak.watch.people;

/** What a person may change. Anyone who is listed may ask. */
public enum Role {
  /** May acknowledge and snooze. */
  RESPONDER,
  /** May do that, and retry, run and kill. */
  OPERATOR,
  /** May approve and reject. */
  APPROVER
}
