package dev.daybreak.sources.common;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;

/**
 * What one run of a workflow is for. This is stored as JSON, so do not rename its fields.
 *
 * @param earlier how many other runs of the workflow were for the same cycle before it
 * @param prefix what its tasks' names begin with
 */
public record RunOrigin(Cycle cycle, Trigger trigger, int earlier, String prefix) {}
