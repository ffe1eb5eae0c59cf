package dev.daybreak.messages;

/** Rules on metrics. */
public enum RulePhrase implements Phrase {
  MEAN,
  MINIMUM,
  MAXIMUM,
  SUM,
  RESOLVED,
  SENT_NO_DATA,
  RULE_NEWS,
  RESOLVED_RULE,
  STILL_SILENT_NO_LONGER,
  ABOVE,
  BELOW
}
