package dev.daybreak.messages;

/** What a language says about itself. */
public enum LanguagePhrase implements Phrase {
  NAME,
  TAG
}
