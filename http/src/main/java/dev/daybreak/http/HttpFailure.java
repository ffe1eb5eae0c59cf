package dev.daybreak.http;

import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;

/** A request got no reply. Its text holds no URL, since a URL may contain a secret. */
public final class HttpFailure extends Exception implements Explained {
  private final transient Text text;
  private final boolean connectionBroke;

  HttpFailure(Text text, boolean connectionBroke) {
    super(text.english());
    this.text = text;
    this.connectionBroke = connectionBroke;
  }

  /** Whether a connection was made and then broke, so that trying again at once may work. */
  public boolean connectionBroke() {
    return connectionBroke;
  }

  @Override
  public Text text() {
    return text;
  }
}
