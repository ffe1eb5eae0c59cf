package dev.daybreak.core.plan;

/** How far a run has come. */
public enum RunPhase {
  /** Not started, whether or not it has a row. A sensor that is still sensing waits too. */
  WAITING,
  RUNNING,
  /** Between a failed attempt and the retry that the scheduler is expected to make. */
  RETRYING,
  /** Failed for good, killed, paused, or skipped although promised: it needs a person. */
  STOPPED,
  FINISHED
}
