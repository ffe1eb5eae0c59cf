package dev.daybreak.messages;

import java.util.Locale;

/**
 * The names by which files, JSON and commands know Daybreak's own values. They are never
 * translated.
 */
public final class Names {
  private Names() {}

  /** AT_RISK is known as at_risk. */
  public static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
