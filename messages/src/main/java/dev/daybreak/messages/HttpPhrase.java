package dev.daybreak.messages;

/** Errors of requests to other services. */
public enum HttpPhrase implements Phrase {
  STATUS,
  NOT_JSON_WITH_STATUS,
  TOO_MANY_VALUES,
  NOT_JSON,
  UNREACHABLE,
  NOTHING_ANSWERS,
  TIMED_OUT,
  INTERRUPTED,
  TOO_LARGE
}
