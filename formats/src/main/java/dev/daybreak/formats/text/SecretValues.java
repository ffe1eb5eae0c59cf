package dev.daybreak.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * The secrets that this process has read. Like the log that it protects, it is one for the whole
 * process.
 */
public final class SecretValues {
  static final String MASK = "***";

  /** Masking a shorter value would garble ordinary words and numbers. */
  private static final int SHORTEST = 5;

  private static final Set<String> LONGEST_FIRST =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private SecretValues() {}

  /** Also covers the forms that it takes in an address and in JSON. */
  public static void add(String value) {
    if (value.strip().length() >= SHORTEST) {
      LONGEST_FIRST.addAll(
          List.of(
              value.strip(),
              URLEncoder.encode(value.strip(), UTF_8),
              new String(JsonStringEncoder.getInstance().quoteAsString(value.strip()))));
    }
  }

  public static String masked(String text) {
    return masked(text, LONGEST_FIRST);
  }

  public static String masked(String text, Collection<String> values) {
    String masked = text;
    for (String value : values) {
      masked = value.length() < SHORTEST ? masked : masked.replace(value, MASK);
    }
    return masked;
  }
}
