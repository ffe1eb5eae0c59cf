package dev.daybreak.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Collects a reply's body in bounded memory: either its beginning or its end. */
final class ReplyBody {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final int most;
  private final boolean tail;
  private boolean truncated;

  ReplyBody(int most, boolean tail) {
    this.most = most;
    this.tail = tail;
  }

  synchronized void add(byte[] part) {
    if (isFull()) {
      return;
    }
    bytes.writeBytes(part);
    if (!tail) {
      truncated = bytes.size() > most;
    } else if (bytes.size() > 2 * most) {
      byte[] all = bytes.toByteArray();
      bytes.reset();
      bytes.write(all, all.length - most, most);
      truncated = true;
    }
  }

  /** Whether reading should stop. */
  synchronized boolean isFull() {
    return truncated && !tail;
  }

  synchronized boolean truncated() {
    return truncated;
  }

  synchronized String text() {
    return bytes.toString(UTF_8);
  }
}
