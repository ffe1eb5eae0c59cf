package dev.daybreak.core.store;

import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Cycle;
import java.util.Map;
import java.util.TreeMap;

/**
 * A small record of some kind, such as a hold. The names of its fields are part of the stored
 * format.
 */
public record Paper(String kind, String id, long at, boolean open, Map<String, String> fields) {
  /** The {@code fields} are names and values in turn. */
  public static Paper of(String kind, String id, long at, boolean open, Object... fields) {
    Map<String, String> named = new TreeMap<>();
    for (int i = 0; i < fields.length; i += 2) {
      named.put(fields[i].toString(), fields[i + 1].toString());
    }
    return new Paper(kind, id, at, open, named);
  }

  public String text(String field) {
    return fields.getOrDefault(field, "");
  }

  public long number(String field) {
    return Long.parseLong(text(field));
  }

  public boolean flag(String field) {
    return Boolean.parseBoolean(text(field));
  }

  /** From the fields task, cycle and dated. */
  public RunKey run() {
    return new RunKey(text("task"), new Cycle(number("cycle"), flag("dated")));
  }
}
