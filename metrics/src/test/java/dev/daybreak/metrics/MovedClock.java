package dev.daybreak.metrics;

import java.time.Instant;
import java.time.InstantSource;

/** A clock that the test sets. */
final class MovedClock implements InstantSource {
  volatile long millis;

  MovedClock(long millis) {
    this.millis = millis;
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis);
  }
}
