package dev.daybreak.formats.yaml;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What becomes of the mistakes in a configuration: the first is thrown, or all are collected. */
public final class Mistakes {
  private final boolean collects;
  private final Map<Text, BadInputException> found = new LinkedHashMap<>();

  private Mistakes(boolean collects) {
    this.collects = collects;
  }

  public static Mistakes thrown() {
    return new Mistakes(false);
  }

  /** What is read while mistakes are collected has gaps where they were, and must not be used. */
  public static Mistakes collected() {
    return new Mistakes(true);
  }

  void add(BadInputException mistake) {
    if (!collects) {
      throw mistake;
    }
    found.putIfAbsent(mistake.text(), mistake);
  }

  public <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return Optional.ofNullable(step.get());
    } catch (BadInputException e) {
      add(e);
      return Optional.empty();
    }
  }

  BadInputException last() {
    return List.copyOf(found.values()).get(found.size() - 1);
  }

  /** Each with its file and line. */
  public List<Text> all() {
    return List.copyOf(found.keySet());
  }
}
