package dev.daybreak.formats.yaml;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Learns from the code that reads a configuration which keys it allows, so that the JSON Schema
 * cannot differ from that code.
 */
public final class KeyTrace {
  private final Map<String, KeyTrace> keys = new HashMap<>();

  /** The items of a list by their {@code type} key, which is empty for items without one. */
  private final Map<String, KeyTrace> items = new TreeMap<>();

  private final Map<String, Object> scalar = new LinkedHashMap<>();
  private List<String> allowed = List.of();
  private @Nullable KeyTrace anyKey;
  private boolean list;

  KeyTrace key(String name) {
    return keys.computeIfAbsent(name, same -> new KeyTrace());
  }

  KeyTrace anyKey() {
    if (anyKey == null) {
      anyKey = new KeyTrace();
    }
    return anyKey;
  }

  void item() {
    list = true;
  }

  KeyTrace item(String type) {
    return items.computeIfAbsent(type, same -> new KeyTrace());
  }

  void only(List<String> names) {
    allowed = names;
  }

  void integer(int least, int most) {
    scalar.put("type", List.of("integer", "string", "null"));
    scalar.put("minimum", least);
    scalar.put("maximum", most);
  }

  void flag() {
    scalar.put("type", List.of("boolean", "string", "null"));
  }

  /** A draft 7 schema. It leaves most values open, since Daybreak reads many spellings of them. */
  public Map<String, Object> schema() {
    Map<String, Object> schema = new LinkedHashMap<>(scalar);
    if (!allowed.isEmpty()) {
      Map<String, Object> properties = new LinkedHashMap<>();
      allowed.forEach(name -> properties.put(name, key(name).schema()));
      schema.put("properties", properties);
      schema.put("additionalProperties", false);
    } else if (anyKey != null) {
      schema.put("additionalProperties", anyKey.schema());
    }
    if (list) {
      schema.put("items", items.isEmpty() || items.containsKey("") ? item("").schema() : byType());
    }
    return schema;
  }

  private Map<String, Object> byType() {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("properties", Map.of("type", Map.of("enum", items.keySet())));
    schema.put("required", List.of("type"));
    schema.put(
        "allOf",
        items.entrySet().stream()
            .map(
                type ->
                    new TreeMap<>(
                        Map.of(
                            "if",
                            Map.of("properties", Map.of("type", Map.of("const", type.getKey()))),
                            "then",
                            type.getValue().schema())))
            .toList());
    return schema;
  }
}
