package dev.daybreak.watch.port.store;

import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;
import org.jspecify.annotations.Nullable;

/** The database could not do something. Its text says why in plain words, and holds no query. */
public final class StoreException extends RuntimeException implements Explained {
  private final transient Text text;

  public StoreException(Text text, @Nullable Throwable cause) {
    super(text.english(), cause);
    this.text = text;
  }

  @Override
  public Text text() {
    return text;
  }
}
