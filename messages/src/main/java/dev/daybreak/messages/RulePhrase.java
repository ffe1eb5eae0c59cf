package dev.daybreak.messages;

/** Rules on metrics. */
public enum RulePhrase implements Phrase {
  MEAN,
  MINIMUM,
  MAXIMUM,
  SUM,
  RULE_REMOVED,
  SENT_NO_DATA,
  RULE_NEWS,
  WITHIN_BOUND_AGAIN,
  STILL_SILENT,
  ABOVE,
  BELOW,
  INCREASE,
  RATE
}
