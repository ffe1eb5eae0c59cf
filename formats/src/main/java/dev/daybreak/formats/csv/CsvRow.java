package dev.daybreak.formats.csv;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of a table, by column name. */
public final class CsvRow {
  /** How databases and spreadsheets write that a cell has no value. */
  private static final Set<String> NO_VALUE =
      Set.of(
          "NULL",
          "null",
          "\\N",
          "None",
          "NaN",
          "nan",
          "NaT",
          "NA",
          "N/A",
          "n/a",
          "#N/A",
          "-",
          "0000-00-00",
          "0000-00-00 00:00:00");

  private static final Pattern COUNT = Pattern.compile("\\+?\\d+([.,]\\d+)?([eE]\\+?\\d+)?");

  private static final Pattern FORMULA = Pattern.compile("'*[=+@-]");

  private final String[] cells;
  private final Map<String, Integer> columns;
  private final long line;

  CsvRow(String[] cells, Map<String, Integer> columns, long line) {
    this.cells = cells;
    this.columns = columns;
    this.line = line;
  }

  long line() {
    return line;
  }

  /** The cell as written, without the space around it; empty if the column is absent. */
  public String text(String column) {
    Integer index = columns.get(column);
    String cell = index == null || index >= cells.length ? "" : trim(cells[index]);
    // PostgreSQL cannot store a NUL, and a name must be the same before and after it is stored.
    cell = cell.replace('\0', '\ufffd');
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }

  /**
   * Adds a leading apostrophe to a cell such as =1+1, which a spreadsheet would run as a formula.
   * {@link #text} removes it again.
   */
  static String asText(String cell) {
    return !cell.isEmpty()
            && "'=+-@".indexOf(cell.charAt(0)) >= 0
            && FORMULA.matcher(cell).lookingAt()
        ? "'" + cell
        : cell;
  }

  static String trim(String cell) {
    int from = 0;
    int to = cell.length();
    while (from < to && blank(cell.charAt(from))) {
      from++;
    }
    while (to > from && blank(cell.charAt(to - 1))) {
      to--;
    }
    return cell.substring(from, to);
  }

  private static boolean blank(char text) {
    return text <= ' '
        || (text > '~' && (Character.isSpaceChar(text) || text == '\ufeff' || text == '\u200b'));
  }

  /** Like {@link #text}, but also empty for NULL and similar placeholders. */
  public String value(String column) {
    String text = text(column);
    // Go and .NET write the first day of year 1 for a time that was never set.
    return NO_VALUE.contains(text) || text.startsWith("0001-01-01") ? "" : text;
  }

  /** The parsed cell, or null if it has no value. An error names the column. */
  <T> @Nullable T optional(String column, Function<String, T> parser) {
    String text = value(column);
    try {
      return text.isEmpty() ? null : parser.apply(text);
    } catch (BadInputException e) {
      throw e.at(FormatPhrase.COLUMN.text(column));
    }
  }

  public <T> T orElse(String column, Function<String, T> parser, T otherwise) {
    return Objects.requireNonNullElse(optional(column, parser), otherwise);
  }

  public static int count(String text) {
    double count = COUNT.matcher(text).matches() ? Double.parseDouble(text.replace(',', '.')) : -1;
    if (count < 0 || count > Integer.MAX_VALUE || count != Math.rint(count)) {
      throw new BadInputException(FormatPhrase.NOT_A_WHOLE_NUMBER.text(Text.quote(text)));
    }
    return (int) count;
  }
}
