package dev.daybreak.core.time;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.InputPhrase;
import dev.daybreak.messages.Text;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A signed length of time, such as an edge's offset. Days are kept apart from seconds because a day
 * is 23 or 25 hours long when summer time changes.
 */
public record TimeOffset(int days, long seconds) {
  public static final TimeOffset ZERO = new TimeOffset(0, 0);

  private static final Pattern FULL_WIDTH = Pattern.compile("[＋－．：０-９Ａ-Ｚａ-ｚ]");
  private static final int MOST_DAYS = 400;
  private static final Pattern PART =
      Pattern.compile(
          "\\s*(\\d{1,9}(?:[.,]\\d{1,9})?)\\s*"
              + "(weeks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)(?![a-z])");

  /** Reads {@code -1d}, {@code 90m}, {@code 1h30m}, {@code 1.5 hours} and the like. */
  public static TimeOffset parse(String text) {
    return parse(text, MOST_DAYS);
  }

  /**
   * Turns full-width characters, dashes of every kind and Chinese units into what {@link #parse}
   * reads.
   */
  public static String plainSpelling(String text) {
    return FULL_WIDTH
        .matcher(text)
        .replaceAll(wide -> Character.toString(wide.group().charAt(0) - '０' + '0'))
        .replaceAll("\\h", " ")
        .strip()
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\\p{Pd}−]", "-")
        .replaceAll("分钟?", "m")
        .replaceAll("个?小时|时", "h")
        .replaceAll("秒钟?", "s")
        .replace("天", "d");
  }

  private static TimeOffset parse(String text, int mostDays) {
    String rest = plainSpelling(text);
    int sign = rest.startsWith("-") ? -1 : 1;
    rest = rest.replaceFirst("^[+-]", "");
    if (rest.equals("0")) {
      return ZERO;
    }
    double days = 0;
    double seconds = 0;
    Matcher part = PART.matcher(rest);
    int at = 0;
    while (part.region(at, rest.length()).lookingAt()) {
      double count = Double.parseDouble(part.group(1).replace(',', '.'));
      switch (part.group(2).charAt(0)) {
        case 'w' -> days += 7 * count;
        case 'd' -> days += count;
        case 'h' -> seconds += count * HOUR;
        case 'm' -> seconds += count * MINUTE;
        default -> seconds += count;
      }
      at = part.end();
    }
    if (at == 0 || at < rest.length()) {
      throw new BadInputException(InputPhrase.NOT_A_LENGTH.text(Text.quote(text)));
    }
    if (days * DAY + seconds > mostDays * DAY) {
      throw new BadInputException(InputPhrase.TOO_MANY_DAYS.text(Text.quote(text), mostDays));
    }
    return new TimeOffset(sign * (int) days, sign * Math.round(seconds + days % 1 * DAY));
  }

  /** Reads a length that cannot be negative, in seconds. */
  public static long parseLength(String text) {
    return parseLength(text, MOST_DAYS);
  }

  public static long parseLength(String text, int mostDays) {
    long length = parse(text, mostDays).nominal();
    if (length < 0) {
      throw new BadInputException(InputPhrase.NEGATIVE_LENGTH.text(Text.quote(text)));
    }
    return length;
  }

  /** The exact length in a form that {@link #parse} reads; empty for zero. */
  public String text() {
    long size = Math.abs(seconds);
    String rest =
        size % HOUR == 0
            ? size / HOUR + "h"
            : size % MINUTE == 0 ? size / MINUTE + "m" : size + "s";
    return (nominal() < 0 ? "-" : "")
        + (days == 0 ? "" : Math.abs(days) + "d")
        + (size == 0 ? "" : rest);
  }

  /** In seconds, taking a day as 24 hours. */
  public long nominal() {
    return days * DAY + seconds;
  }

  public TimeOffset negated() {
    return new TimeOffset(-days, -seconds);
  }

  public long addTo(long instant, WallClock clock) {
    return (days == 0 ? instant : clock.instant(clock.wall(instant) + days * DAY)) + seconds;
  }
}
