package dev.daybreak.messages;

/** Punctuation and small pieces that all parts use. */
public enum CommonPhrase implements Phrase {
  AND_MORE_NAMES,
  NAME_AND_STATE,
  NAME_AND_STATE_SENTENCE,
  IN_BRACKETS,
  TASK_AND_CYCLE,
  SEMICOLON_AND,
  SENTENCE,
  NAME_AND_DETAIL,
  LABEL_AND_SENTENCE,
  LABEL_AND_VALUE,
  AND_MORE,
  BETWEEN_SENTENCES,
  BETWEEN_NAMES,
  BETWEEN_CLAUSES,
  BETWEEN_STATEMENTS
}
