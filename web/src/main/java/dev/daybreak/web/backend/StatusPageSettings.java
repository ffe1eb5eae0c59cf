package dev.daybreak.web.backend;

import java.util.Set;

/** A page for those who read some reports. Whoever has its {@code key} can see it. */
public record StatusPageSettings(String name, String key, Set<String> deadlines) {
  /** Hides the key. */
  @Override
  public String toString() {
    return "the status page " + name;
  }
}
