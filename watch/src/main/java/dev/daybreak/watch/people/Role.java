package dev.daybreak.watch.people;

/** What a person may change. Every listed person may use the read-only commands. */
public enum Role {
  /** May acknowledge and snooze. */
  RESPONDER,
  /** May acknowledge, snooze, retry, run and kill. */
  OPERATOR,
  /** May approve and reject. */
  APPROVER
}
