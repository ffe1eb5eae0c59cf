package dev.daybreak.formats.json;

import dev.daybreak.core.deadline.Occurrence;
import java.util.Collection;
import java.util.List;

/** Names one occurrence of a deadline. */
public record OccurrenceJson(String deadline, String due) {
  public static List<OccurrenceJson> of(Collection<Occurrence.Key> keys, JsonTimes times) {
    return keys.stream()
        .map(
            key -> new OccurrenceJson(key.deadline(), times.clockOf(key.deadline()).iso(key.due())))
        .toList();
  }
}
