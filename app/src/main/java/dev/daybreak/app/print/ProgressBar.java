package dev.daybreak.app.print;

import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Text;

/** Redrawn in place on a terminal; in a log, one line that grows. */
public final class ProgressBar {
  private static final int WIDTH = 40;

  private final Terminal err;
  private final boolean redraw;
  private int drawn = -1;

  // From JDK 22 on, a console may exist without a terminal. The only harm is some redraws in a log.
  @SuppressWarnings("SystemConsoleNull")
  public ProgressBar(Terminal err) {
    this.err = err;
    redraw = System.console() != null;
  }

  public void show(double share) {
    int filled = (int) (Math.max(0, Math.min(1, share)) * WIDTH);
    if (filled <= drawn) {
      return;
    }
    if (redraw) {
      err.partial(
          true,
          CliPhrase.REPLAYING
              .text()
              .plus(
                  Text.plain(
                      "#".repeat(filled)
                          + " ".repeat(WIDTH - filled)
                          + "] "
                          + filled * 100 / WIDTH
                          + "%")));
    } else {
      err.partial(false, drawn < 0 ? CliPhrase.REPLAYING : "");
      err.partial(
          false, "#".repeat(filled - Math.max(0, drawn)) + (filled == WIDTH ? "] 100%" : ""));
    }
    if (filled == WIDTH) {
      err.blank();
    }
    drawn = filled;
  }
}
