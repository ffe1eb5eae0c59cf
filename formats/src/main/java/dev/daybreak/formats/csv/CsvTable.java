package dev.daybreak.formats.csv;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A CSV file as people save one: any common separator, and perhaps a title above the header. */
public record CsvTable(Path file, Charset encoding, List<String> required, List<String> optional) {
  private static final String SEPARATORS = ",;\t|";
  private static final int MOST_TITLE_LINES = 50;

  /** Comments, and the rules and row counts that database clients print. */
  private static final Pattern NOT_A_ROW =
      Pattern.compile("#.*|[-+=]{3,}|\\(\\d+ rows?( affected)?\\)");

  private record Header(long line, CSVFormat format, List<String> names) {}

  Text place(long line) {
    return FormatPhrase.FILE_AND_LINE.text(file, line);
  }

  /** Passes each row to {@code reader}. An error that it throws gets the file and line added. */
  public void read(Consumer<Text> warnings, Consumer<CsvRow> reader) {
    try (BufferedReader text = TextFile.open(file, encoding)) {
      Header header = findHeader(text);
      readRows(text, header, columns(header, warnings), reader);
    } catch (UncheckedIOException e) {
      throw unreadable(requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private BadInputException unreadable(IOException cause) {
    if (!(cause instanceof CharacterCodingException)) {
      return TextFile.unreadable(file, cause);
    }
    return new BadInputException(FormatPhrase.FILE_NOT_TEXT.text(encoding)).at(file.toString());
  }

  private void readRows(
      BufferedReader text, Header header, Map<String, Integer> columns, Consumer<CsvRow> reader)
      throws IOException {
    long line = header.line() + 1;
    try (CSVParser parser = header.format().parse(text)) {
      Iterator<CSVRecord> records = parser.iterator();
      for (; records.hasNext(); line = header.line() + parser.getCurrentLineNumber() + 1) {
        String[] cells = records.next().values();
        if (holdsData(cells, header, columns)) {
          reader.accept(new CsvRow(cells, columns, line));
        }
      }
    } catch (BadInputException e) {
      throw e.at(place(line));
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw new BadInputException(FormatPhrase.QUOTED_CELL_NOT_CLOSED.text()).at(place(line));
      }
      throw e;
    }
  }

  private boolean holdsData(String[] cells, Header header, Map<String, Integer> columns) {
    int filled = cells.length;
    while (filled > 0 && CsvRow.trim(cells[filled - 1]).isEmpty()) {
      filled--;
    }
    boolean remark =
        filled == 1
            && (required.size() > 1 || header.names().size() > cells.length)
            && NOT_A_ROW.matcher(CsvRow.trim(cells[0])).matches();
    if (filled == 0 || remark || repeatsHeader(cells, columns)) {
      return false;
    }
    if (filled > header.names().size()) {
      throw new BadInputException(FormatPhrase.TOO_MANY_CELLS.text(filled, header.names().size()));
    }
    return true;
  }

  /** Whether a row repeats the header, as happens when several exports are concatenated. */
  private boolean repeatsHeader(String[] cells, Map<String, Integer> columns) {
    for (String name : required) {
      int index = requireNonNull(columns.get(name));
      if (index >= cells.length || !CsvRow.trim(cells[index]).equalsIgnoreCase(name)) {
        return false;
      }
    }
    return true;
  }

  /** The header is the first line that names the required columns under some separator. */
  private Header findHeader(BufferedReader text) throws IOException {
    Header best = null;
    long bestScore = 0;
    for (int line = 1; line <= MOST_TITLE_LINES; line++) {
      String content = text.readLine();
      if (content == null) {
        break;
      }
      for (int i = 0; i < SEPARATORS.length(); i++) {
        Header header = split(line, content, SEPARATORS.charAt(i));
        long score = required.stream().filter(header.names()::contains).count();
        if (score == required.size()) {
          return header;
        }
        if (score > bestScore) {
          bestScore = score;
          best = header;
        }
      }
    }
    Text wanted = FormatPhrase.HEADER_MUST_NAME_COLUMNS.text(String.join(", ", required));
    if (best == null) {
      throw new BadInputException(FormatPhrase.NO_HEADER.text(wanted)).at(place(1));
    }
    List<String> names = best.names();
    String missing =
        required.stream().filter(name -> !names.contains(name)).findFirst().orElseThrow();
    throw new BadInputException(FormatPhrase.NO_COLUMN.text(missing, wanted))
        .at(place(best.line()));
  }

  private static Header split(int line, String content, char separator) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(separator)
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(true)
            .get();
    try (CSVParser parser =
        CSVParser.parse(
            content, format.builder().setLenientEof(true).setTrailingData(true).get())) {
      List<String> names =
          parser.stream()
              .flatMap(CSVRecord::stream)
              .map(name -> CsvRow.trim(name).toLowerCase(Locale.ROOT))
              .toList();
      return new Header(line, format, names);
    }
  }

  private Map<String, Integer> columns(Header header, Consumer<Text> warnings) {
    Map<String, Integer> columns = new HashMap<>();
    List<String> absent = optional.stream().filter(name -> !header.names().contains(name)).toList();
    for (int i = 0; i < header.names().size(); i++) {
      String name = header.names().get(i);
      if (!required.contains(name) && !optional.contains(name)) {
        SpellingHints.to(name, absent, name.length() > 5 ? 2 : 1)
            .or(
                () ->
                    absent.stream()
                        .filter(
                            known ->
                                name.endsWith("_" + known)
                                    || name.startsWith(
                                        known.substring(0, Math.min(4, known.length()))))
                        .findFirst())
            .ifPresent(
                meant ->
                    warnings.accept(
                        FormatPhrase.COLUMN_IGNORED.text(place(header.line()), name, meant)));
      } else if (columns.put(name, i) != null) {
        throw new BadInputException(FormatPhrase.COLUMN_TWICE.text(name)).at(place(header.line()));
      }
    }
    return columns;
  }
}
