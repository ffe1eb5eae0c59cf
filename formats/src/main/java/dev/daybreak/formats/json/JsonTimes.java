package dev.daybreak.formats.json;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.WallClock;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the times of the public JSON: an occurrence's in its deadline's zone, and others in the
 * configuration's.
 */
public final class JsonTimes {
  private final WallClock clock;
  private final Map<String, WallClock> deadlineClocks = new HashMap<>();

  public JsonTimes(Settings settings) {
    clock = settings.clock();
    settings.deadlines().forEach(deadline -> deadlineClocks.put(deadline.name(), deadline.clock()));
  }

  public WallClock clock() {
    return clock;
  }

  WallClock clockOf(String deadline) {
    return deadlineClocks.getOrDefault(deadline, clock);
  }

  /** Null for a time that has not happened. */
  public @Nullable String orNull(long instant) {
    return orNull(clock, instant);
  }

  static @Nullable String orNull(WallClock clock, long instant) {
    return instant == NONE ? null : clock.iso(instant);
  }
}
