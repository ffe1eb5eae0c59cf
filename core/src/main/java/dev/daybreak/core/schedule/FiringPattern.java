package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.messages.Text;

/**
 * The times at which a pipeline is expected to fire.
 *
 * @param step the usual seconds between two firings, up to a day
 */
record FiringPattern(Recurrence times, long step, Basis basis, Text description) {
  /** Where the times come from. */
  enum Basis {
    STATED,
    /** Learned from runs that start by a clock. */
    PUNCTUAL,
    /** Learned from runs that start at about the same time, as when a file triggers them. */
    ROUGH
  }

  boolean frequent() {
    return step < DAY;
  }

  FiringPattern withTimes(Recurrence other) {
    return new FiringPattern(other, step, basis, description);
  }
}
