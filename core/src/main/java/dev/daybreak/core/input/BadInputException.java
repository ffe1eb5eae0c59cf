package dev.daybreak.core.input;

import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;

/**
 * Input that Daybreak refuses. Its text is for the user, and names the value and how to correct it.
 */
public final class BadInputException extends RuntimeException implements Explained {
  private final transient Text text;

  public BadInputException(Text text) {
    super(text.english());
    this.text = text;
  }

  /** The same error, prefixed with where it was found, such as a file and line. */
  public BadInputException at(Object place) {
    return new BadInputException(CommonPhrase.LABEL_AND_VALUE.text(place, text));
  }

  @Override
  public Text text() {
    return text;
  }
}
