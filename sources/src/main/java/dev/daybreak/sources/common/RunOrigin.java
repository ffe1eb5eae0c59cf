package dev.daybreak.sources.common;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;

/**
 * What one run of a workflow is for. This is stored as JSON, so do not rename its fields.
 *
 * @param earlier how many other runs of the workflow were for the same cycle before it
 * @param fired when the scheduler fired it, or its cause; not above 0 if that is not known
 * @param prefix what its tasks' names begin with
 */
public record RunOrigin(Cycle cycle, Trigger trigger, int earlier, long fired, String prefix) {
  public RunOrigin {
    fired = fired > 0 ? fired : NONE;
  }

  public RunOrigin withPrefix(String newPrefix) {
    return new RunOrigin(cycle, trigger, earlier, fired, newPrefix);
  }
}
