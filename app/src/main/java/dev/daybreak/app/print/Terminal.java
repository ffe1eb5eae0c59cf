package dev.daybreak.app.print;

import dev.daybreak.messages.Language;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints lines for a person to read, in their language. Control characters in users' text are
 * printed as escapes.
 */
public final class Terminal {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

  private final PrintWriter out;
  private final Language language;

  public Terminal(PrintWriter out, Language language) {
    this.out = out;
    this.language = language;
  }

  /** Prints some parts, which may be texts or phrases, as one line. */
  public void line(Object... parts) {
    out.print(
        Stream.of(parts).map(this::words).collect(Collectors.joining()).stripTrailing() + "\n");
    out.flush();
  }

  public void blank() {
    line();
  }

  /** Prints without ending the line, and returns to the line's start first if asked. */
  void partial(boolean fromStart, Object part) {
    out.print((fromStart ? "\r" : "") + words(part));
    out.flush();
  }

  private String words(Object value) {
    return visible(Text.ofValue(value).in(language));
  }

  /** Spells out control characters, so that a name cannot move the cursor or forge a line. */
  public static String visible(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            control -> String.format(Locale.ROOT, "\\\\u%04x", (int) control.group().charAt(0)));
  }

  /** The {@code header} has the columns' titles, with a semicolon between each two. */
  public void table(Phrase header, List<? extends List<?>> rows) {
    table(
        Stream.<List<?>>concat(
                Stream.of(List.of(header.in(language).split(";", -1))), rows.stream())
            .toList());
  }

  /** Aligned columns, the first row being the header. */
  public void table(List<? extends List<?>> rows) {
    List<List<String>> cells =
        rows.stream().map(row -> row.stream().map(this::words).toList()).toList();
    int[] widths = new int[cells.get(0).size()];
    for (List<String> row : cells) {
      Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column))));
    }
    for (List<String> row : cells) {
      line(
          IntStream.range(0, widths.length)
              .mapToObj(
                  column ->
                      row.get(column) + " ".repeat(widths[column] - width(row.get(column)) + 2))
              .toArray());
    }
  }

  /** Chinese, Japanese and Korean characters take two columns. */
  private static int width(String text) {
    return text.codePoints().map(point -> wide(point) ? 2 : 1).sum();
  }

  private static boolean wide(int point) {
    return (point >= 0x2E80 && point <= 0xD7A3)
        || (point >= 0xFF00 && point <= 0xFF60)
        || point >= 0x1F300;
  }
}
