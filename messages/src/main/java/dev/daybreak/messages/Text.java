package dev.daybreak.messages;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something to say, before a language is chosen: a {@link Phrase} with its values, a name that is
 * never translated, or several of those joined. Two texts are equal if they read the same in
 * English.
 */
public final class Text {
  public static final Text EMPTY = plain("");

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d)}");
  private static final int LONGEST_QUOTE = 200;

  private final @Nullable Phrase phrase;
  private final Function<Language, String> wording;

  // Two threads may both work this out, and get the same result.
  private @Nullable String english;

  private Text(@Nullable Phrase phrase, Function<Language, String> wording) {
    this.phrase = phrase;
    this.wording = wording;
  }

  /** A name, or anything else that is the same in every language. */
  public static Text plain(String words) {
    return new Text(null, language -> words);
  }

  /** Words that need more than a bundle, such as the name of a weekday. */
  public static Text computed(Function<Language, String> wording) {
    return new Text(null, wording);
  }

  /** Reads back what {@link #translations} gave. A language that it lacks gets the English. */
  public static Text translated(Map<String, String> byCode) {
    return computed(
        language -> byCode.getOrDefault(language.code(), byCode.getOrDefault("en", "")));
  }

  /** What is inside a value is never read as a placeholder. */
  static Text of(Phrase phrase, @Nullable Object... values) {
    List<Text> texts = Arrays.stream(values).map(Text::ofValue).toList();
    return new Text(
        phrase,
        language ->
            PLACEHOLDER
                .matcher(language.pattern(phrase.key()))
                .replaceAll(
                    found -> {
                      int index = Integer.parseInt(found.group(1));
                      return Matcher.quoteReplacement(
                          index < texts.size() ? texts.get(index).in(language) : found.group());
                    }));
  }

  /** A text as it is, a phrase or a failure by its words, and anything else as it prints. */
  public static Text ofValue(@Nullable Object value) {
    if (value instanceof Text text) {
      return text;
    }
    if (value instanceof Phrase phrase) {
      return phrase.text();
    }
    if (value instanceof Explained failure) {
      return failure.text();
    }
    return plain(String.valueOf(value instanceof Throwable failure ? failure.getMessage() : value));
  }

  /** A user's text as an error shows it: in quotes, and cut if it is long. */
  public static String quote(String value) {
    return "\""
        + (value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "..." : value)
        + "\"";
  }

  /** A measured value for a person to read: whole from a thousand on, and four figures below. */
  public static String number(double value) {
    String text =
        String.format(
            Locale.ROOT,
            Math.abs(value) >= 1000 && Math.abs(value) < 1e15 ? "%,.0f" : "%.4g",
            value);
    return text.contains(".") && !text.contains("e") ? text.replaceFirst("\\.?0+$", "") : text;
  }

  public static Text sentences(Collection<Text> texts) {
    return join(CommonPhrase.BETWEEN_SENTENCES.text(), texts);
  }

  public static Text lines(Collection<Text> texts) {
    return join(plain("\n"), texts);
  }

  public static Text names(Collection<Text> texts) {
    return join(CommonPhrase.BETWEEN_NAMES.text(), texts);
  }

  /** The first few names, and then how many more there are. */
  public static Text names(int most, List<Text> texts) {
    return texts.size() <= most
        ? names(texts)
        : names(texts.subList(0, most)).plus(CommonPhrase.AND_MORE_NAMES.text(texts.size() - most));
  }

  public static Text clauses(Collection<Text> texts) {
    return join(CommonPhrase.BETWEEN_CLAUSES.text(), texts);
  }

  /** Empty texts are left out. */
  public static Text join(Text between, Collection<Text> texts) {
    List<Text> all = List.copyOf(texts);
    return computed(
        language ->
            all.stream()
                .map(text -> text.in(language))
                .filter(words -> !words.isEmpty())
                .collect(Collectors.joining(between.in(language))));
  }

  /** The first few, and then how many more there are. */
  public static List<Text> atMost(int most, List<Text> texts) {
    return texts.size() <= most
        ? texts
        : Stream.concat(
                texts.stream().limit(most),
                Stream.of(CommonPhrase.AND_MORE.text(texts.size() - most)))
            .toList();
  }

  public Text plus(Text more) {
    return new Text(phrase, language -> in(language) + more.in(language));
  }

  /** Whether it is, or begins with, a phrase. */
  public boolean is(Phrase other) {
    return other.equals(phrase);
  }

  public String in(Language language) {
    return language.equals(Language.ENGLISH) ? english() : wording.apply(language);
  }

  public String english() {
    String known = english;
    if (known == null) {
      known = wording.apply(Language.ENGLISH);
      english = known;
    }
    return known;
  }

  /**
   * Its words in every language, by code. This is what is stored, so that the record keeps its
   * words when a bundle changes.
   */
  public Map<String, String> translations() {
    Map<String, String> byCode = new TreeMap<>();
    Language.all().forEach(language -> byCode.put(language.code(), in(language)));
    return byCode;
  }

  public boolean isEmpty() {
    return phrase == null && english().isEmpty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text text && text.english().equals(english());
  }

  @Override
  public int hashCode() {
    return english().hashCode();
  }

  @Override
  public String toString() {
    return english();
  }
}
