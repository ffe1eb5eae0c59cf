package dev.daybreak.core.forecast;

import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.time.Times;

/**
 * One run on a critical path. Its start and end are forecasts where its phase says that they have
 * not happened; its usual times are {@link Times#NONE} if it has none.
 *
 * @param lost seconds that it waited and ran beyond what is usual
 */
public record PathStep(
    RunKey run, RunPhase phase, long usualStart, long usualEnd, long start, long end, long lost) {}
