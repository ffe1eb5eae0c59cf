package dev.daybreak.messages;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A language that Daybreak speaks. There is one for each bundle in this package's resources, so
 * adding a language takes only its file.
 */
public final class Language {
  public static final Language ENGLISH = requireNonNull(load("en"));

  /** Looking for every bundle takes a few milliseconds, which English alone does not need. */
  private static final class Bundled {
    static final List<Language> ALL =
        Stream.concat(
                Stream.of(ENGLISH),
                Stream.of(Locale.getISOLanguages())
                    .filter(code -> !code.equals("en"))
                    .map(Language::load)
                    .filter(Objects::nonNull))
            .toList();

    private Bundled() {}
  }

  private final String code;
  private final ResourceBundle bundle;

  private Language(String code, ResourceBundle bundle) {
    this.code = code;
    this.bundle = bundle;
  }

  private static @Nullable Language load(String code) {
    try (InputStream file = Language.class.getResourceAsStream(code + ".properties")) {
      return file == null ? null : new Language(code, new PropertyResourceBundle(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All languages, English first. */
  public static List<Language> all() {
    return Bundled.ALL;
  }

  /** Finds a language by its code, or by a tag or locale that begins with it, such as zh-CN. */
  public static Optional<Language> find(String tag) {
    String code = tag.strip().toLowerCase(Locale.ROOT).split("[^a-z]", 2)[0];
    return code.equals("en")
        ? Optional.of(ENGLISH)
        : code.length() != 2
            ? Optional.empty()
            : all().stream().filter(one -> one.code.equals(code)).findFirst();
  }

  /** Its two-letter code, such as zh. */
  public String code() {
    return code;
  }

  /** Its code with a region, such as zh-CN, as browsers and speech services want it. */
  public String tag() {
    return LanguagePhrase.TAG.in(this);
  }

  /** What it is called in the language itself. */
  public String ownName() {
    return LanguagePhrase.NAME.in(this);
  }

  /** A key that this language's bundle lacks is taken from the English one. */
  String pattern(String key) {
    return (bundle.containsKey(key) ? bundle : ENGLISH.bundle).getString(key);
  }

  Set<String> keys() {
    return bundle.keySet();
  }

  @Override
  public String toString() {
    return code;
  }
}
