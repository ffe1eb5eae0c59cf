package dev.daybreak.messages;

/** Advice, and the use of pools. */
public enum AdvicePhrase implements Phrase {
  POOL_TITLE,
  POOL_USERS,
  POOL_COST_NOTHING,
  POOL_COST,
  NONE_LATE,
  NO_HABIT,
  SUMMARY,
  UNSIZED_POOLS,
  ADD_SLOTS,
  MOVE_DUE,
  MOVE_DUE_BY,
  START_EARLIER_BY,
  START_EARLIER,
  FIX_FAILURES,
  SPEED_UP,
  RESULT,
  NEVER_LANDED,
  USUAL_COST,
  START_AS_BEFORE,
  BECOME_FASTER
}
