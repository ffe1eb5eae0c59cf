package dev.daybreak.formats.openlineage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Identifies an OpenLineage job. This is stored as JSON, so do not rename its fields. */
public record LineageJob(String namespace, String name) implements Comparable<LineageJob> {
  static @Nullable LineageJob of(JsonNode json) {
    return Json.first(json, "name").isEmpty()
        ? null
        : new LineageJob(Json.first(json, "namespace").intern(), Json.first(json, "name").intern());
  }

  @Override
  public int compareTo(LineageJob other) {
    return Comparator.comparing(LineageJob::name)
        .thenComparing(LineageJob::namespace)
        .compare(this, other);
  }
}
