package dev.daybreak.watch.port.source;

import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;

/** A scheduler or an engine could not be read. Its text is shown to users, and holds no secret. */
public class SourceException extends RuntimeException implements Explained {
  private final transient Text text;

  public SourceException(Text text) {
    super(text.english());
    this.text = text;
  }

  @Override
  public Text text() {
    return text;
  }
}
