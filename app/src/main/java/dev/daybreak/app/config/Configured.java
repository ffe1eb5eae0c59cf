package dev.daybreak.app.config;

import org.jspecify.annotations.Nullable;

/**
 * A value with the configuration text that it was built from. Two with the same text are equal, so
 * a reload leaves an unchanged one running.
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
