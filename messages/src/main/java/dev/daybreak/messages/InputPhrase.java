package dev.daybreak.messages;

/** Errors in tasks, edges and lengths of time. */
public enum InputPhrase implements Phrase {
  TOO_MANY_TASKS,
  TOO_MANY_EDGES,
  TASK_NAME_EMPTY,
  TASK_NAME_TOO_LONG,
  NOT_A_LENGTH,
  TOO_MANY_DAYS,
  NEGATIVE_LENGTH
}
