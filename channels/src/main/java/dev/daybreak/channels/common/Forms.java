package dev.daybreak.channels.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Queries and form bodies. */
public final class Forms {
  public static final String TYPE = "application/x-www-form-urlencoded";

  private Forms() {}

  /** Sorted by name and encoded as RFC 3986 says, which signatures need and every server reads. */
  public static String encode(Map<String, String> fields) {
    return new TreeMap<>(fields)
        .entrySet().stream()
            .map(field -> encode(field.getKey()) + "=" + encode(field.getValue()))
            .collect(Collectors.joining("&"));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  /** Empty if it is malformed. */
  public static SortedMap<String, String> decode(String body) {
    SortedMap<String, String> fields = new TreeMap<>();
    try {
      Arrays.stream(body.split("&", -1))
          .filter(field -> !field.isEmpty())
          .map(field -> field.split("=", 2))
          .forEach(
              field ->
                  fields.put(
                      URLDecoder.decode(field[0], UTF_8),
                      field.length > 1 ? URLDecoder.decode(field[1], UTF_8) : ""));
    } catch (IllegalArgumentException e) {
      fields.clear();
    }
    return fields;
  }
}
