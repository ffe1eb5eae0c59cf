package dev.daybreak.core.graph;

/** What a task needs from its upstream runs before it starts: Airflow's trigger rules. */
public enum TriggerRule {
  ALL_SUCCESS,
  ALL_DONE,
  ALL_DONE_MIN_ONE_SUCCESS,
  ALL_DONE_SETUP_SUCCESS,
  ALL_FAILED,
  ALL_SKIPPED,
  ALWAYS,
  NONE_FAILED,
  NONE_FAILED_MIN_ONE_SUCCESS,
  NONE_SKIPPED,
  ONE_DONE,
  ONE_FAILED,
  ONE_SUCCESS;

  /** Whether a failed upstream run counts as finished, so that nobody has to repair it first. */
  public boolean goesOnAfterFailure() {
    return switch (this) {
      case ALL_SUCCESS, NONE_FAILED, NONE_FAILED_MIN_ONE_SUCCESS, ONE_SUCCESS -> false;
      case ALL_DONE,
          ALL_DONE_MIN_ONE_SUCCESS,
          ALL_DONE_SETUP_SUCCESS,
          ALL_FAILED,
          ALL_SKIPPED,
          ALWAYS,
          NONE_SKIPPED,
          ONE_DONE,
          ONE_FAILED ->
          true;
    };
  }

  /** Whether it goes on when only some of its upstream tasks have run. */
  public boolean joinsBranches() {
    return this == NONE_FAILED || this == NONE_FAILED_MIN_ONE_SUCCESS || needsOnlyOne();
  }

  /** Whether the first upstream run to finish is enough. */
  public boolean needsOnlyOne() {
    return this == ONE_SUCCESS || this == ONE_DONE;
  }

  /**
   * Whether it succeeds whatever became of its upstream runs, so that its success proves little.
   */
  public boolean hidesFailure() {
    return goesOnAfterFailure() && this != ONE_FAILED && this != ALL_FAILED;
  }
}
