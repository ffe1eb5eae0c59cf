package dev.daybreak.app.demo;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.simulation.DemoNight;
import java.time.Instant;
import java.time.InstantSource;

/**
 * The demo's clock. It is stopped until started, runs fast through the simulated night, and then
 * runs at real speed.
 */
final class DemoClock implements InstantSource {
  static final int SPEED = 10;
  private static final long FAST_MILLIS = 8 * HOUR * 1000 / SPEED;

  private volatile long began = NONE;

  void go() {
    began = System.nanoTime();
  }

  @Override
  public Instant instant() {
    long passed = began == NONE ? 0 : (System.nanoTime() - began) / 1_000_000;
    return Instant.ofEpochSecond(DemoNight.START)
        .plusMillis(passed + (SPEED - 1) * Math.min(passed, FAST_MILLIS));
  }
}
