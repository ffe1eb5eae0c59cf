package dev.daybreak.simulation;

/**
 * What goes wrong with one run.
 *
 * @param size for a slow run, how many times slower; else the minutes until it goes on
 */
record Trouble(TroubleKind kind, double size) {
  enum TroubleKind {
    SLOW,
    /** It fails once, and its retry succeeds. */
    FLAKY,
    /** It uses up its retries, and a person reruns it. */
    BROKEN,
    LATE_START
  }
}
