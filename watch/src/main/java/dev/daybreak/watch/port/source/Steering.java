package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Text;

/** Changes runs in a scheduler, with credentials of its own. */
public interface Steering {
  /** What can be done to a run. */
  enum Action {
    /** Runs a failed run again, together with the runs that it blocked. */
    RETRY,
    /** Starts the run, whether or not it has run before. */
    RUN,
    KILL,
    /** Marks a failed run a success. */
    PASS
  }

  /** What the scheduler will really do, which may be more than one task. */
  Text effect(Action action);

  /**
   * Asks the scheduler to take the action. The request is never retried automatically.
   *
   * @throws SourceException if the scheduler refuses or cannot be reached
   */
  void act(Action action, RunKey run, SourceMemory memory, long now);

  /**
   * Why the scheduler would refuse the action just now, or empty text. This is asked before a
   * person confirms.
   */
  default Text obstacle(Action action, RunKey run, SourceMemory memory, long now) {
    return Text.EMPTY;
  }
}
