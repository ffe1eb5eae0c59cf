package dev.daybreak.web.page;

import dev.daybreak.messages.Language;

/** The two halves of a badge's picture. Widths are pixels. */
public record StatusBadge(String name, int nameWidth, String words, int wordsWidth, String colour) {
  static StatusBadge of(String name, Badge badge, Language language) {
    String words = badge.sign() + " " + badge.words().in(language);
    String colour =
        switch (badge.tone()) {
          case "late" -> "#bf2222";
          case "at_risk", "held" -> "#a64b00";
          case "landed", "on_track" -> "#17703f";
          default -> "#586174";
        };
    return new StatusBadge(
        name.replaceAll("\\p{Cc}", " "), width(name), words, width(words), colour);
  }

  /** An estimate, since the reader's font is not known. */
  private static int width(String text) {
    return 14 + text.codePoints().map(point -> point > 0x2000 ? 12 : 7).sum();
  }
}
