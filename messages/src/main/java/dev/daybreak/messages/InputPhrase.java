package dev.daybreak.messages;

/** Errors in tasks, edges and lengths of time. */
public enum InputPhrase implements Phrase {
  MORE_TASKS_LIMIT,
  MORE_EDGES_LIMIT,
  TASK_NAME_EMPTY,
  TASK_NAME_PAST_LIMIT,
  NOT_LENGTH_TIME,
  PAST_LIMIT_DAYS,
  NEGATIVE
}
