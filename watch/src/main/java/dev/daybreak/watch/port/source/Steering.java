package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Text;

/** Changes runs in a scheduler, with credentials of its own. */
public interface Steering {
  /** What can be done to a run. */
  enum Action {
    /** Again after it has failed, with the runs that it held up. */
    RETRY,
    /** Whether or not it has run. */
    RUN,
    KILL,
    /** Marks a failed run a success. */
    PASS
  }

  /** What the scheduler will really do, which may be more than one task. */
  Text effect(Action action);

  /**
   * It is asked once, and never again by itself.
   *
   * @throws SourceException if the scheduler refuses or cannot be reached
   */
  void act(Action action, RunKey run, SourceMemory memory, long now);
}
