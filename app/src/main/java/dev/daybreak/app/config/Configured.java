package dev.daybreak.app.config;

import org.jspecify.annotations.Nullable;

/**
 * What was built from some keys. Two with equal keys are the same, which a reload then leaves
 * alone.
 */
public record Configured<T>(String keys, T value) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Configured<?> keyed && keyed.keys.equals(keys);
  }

  @Override
  public int hashCode() {
    return keys.hashCode();
  }
}
