package dev.daybreak.formats.text;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import java.util.stream.Collectors;

/** Reads the ways to reach a person. */
public final class Contacts {
  private Contacts() {}

  public static String phone(String text) {
    String digits = text.replaceAll("[ ()-]", "");
    if (!digits.matches("\\+\\d{6,15}")) {
      throw new BadInputException(ConfigPhrase.NOT_A_PHONE_NUMBER.text(Text.quote(text)));
    }
    return digits;
  }

  public static Language language(String text) {
    return Language.find(text)
        .orElseThrow(
            () ->
                new BadInputException(
                    FormatPhrase.UNKNOWN_WORD.text(
                        "language",
                        Text.quote(text),
                        Language.all().stream()
                            .map(Language::code)
                            .collect(Collectors.joining(", ")))));
  }
}
