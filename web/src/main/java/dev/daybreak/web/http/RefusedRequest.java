package dev.daybreak.web.http;

import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;

/** Ends a request with a status other than success, and a reason for its sender. */
public final class RefusedRequest extends RuntimeException implements Explained {
  private final int status;
  private final transient Text text;

  public RefusedRequest(int status, Text text) {
    super(text.english(), null, false, false);
    this.status = status;
    this.text = text;
  }

  public int status() {
    return status;
  }

  @Override
  public Text text() {
    return text;
  }
}
