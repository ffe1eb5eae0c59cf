package dev.daybreak.messages;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names one entry of the bundles. The enums of this package list them all, by subject. */
public interface Phrase {
  String name();

  /** Its key in the bundles: FindingPhrase.FAILED has finding.failed. */
  default String key() {
    return (getClass().getSimpleName().replace("Phrase", ".") + name()).toLowerCase(Locale.ROOT);
  }

  /** The phrase with values in place of {0}, {1} and so on, still in no particular language. */
  default Text text(@Nullable Object... values) {
    return Text.of(this, values);
  }

  default String in(Language language, @Nullable Object... values) {
    return text(values).in(language);
  }
}
