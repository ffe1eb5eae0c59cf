package dev.daybreak.watch.people;

import java.security.SecureRandom;
import java.util.stream.Collectors;

/** Makes the random codes that people type, such as a hold's id. */
public final class ShortCodes {
  /** It has no letter or digit that looks like another. */
  private static final String ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789";

  private static final SecureRandom RANDOM = new SecureRandom();

  private ShortCodes() {}

  /** Six characters, which is short enough to type on a phone. */
  public static String next() {
    return RANDOM
        .ints(6, 0, ALPHABET.length())
        .mapToObj(i -> ALPHABET.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
