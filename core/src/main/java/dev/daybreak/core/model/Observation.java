package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * What one past run shows.
 *
 * @param ready when its upstream runs had ended; {@link Times#NONE} if it had none
 * @param start when its first attempt started; {@link Times#NONE} if it was skipped
 * @param setback seconds from then until the attempt that succeeded began; -1 if none did
 * @param failedAfter how long its longest failed attempt ran; 0 if none failed
 * @param success that attempt, if the model may learn from it
 * @param parts how many parts it had
 */
record Observation(
    long cycle,
    long day,
    long ready,
    long start,
    long setback,
    long failedAfter,
    @Nullable Attempt success,
    int parts) {
  boolean skipped() {
    return start == NONE;
  }
}
