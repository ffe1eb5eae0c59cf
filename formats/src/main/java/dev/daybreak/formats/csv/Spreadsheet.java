package dev.daybreak.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;

/** CSV for people to open. */
public final class Spreadsheet {
  private Spreadsheet() {}

  /** With the byte-order mark that Excel needs to read Chinese. */
  public static byte[] of(List<List<String>> rows) {
    return ("\ufeff" + text(rows)).getBytes(UTF_8);
  }

  /** Escapes any cell that a spreadsheet would run as a formula. */
  public static String text(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                CSVFormat.DEFAULT.format(
                    row.stream()
                        .map(String::strip)
                        .map(cell -> cell.matches("-[\\d.]+") ? cell : CsvRow.asText(cell))
                        .toArray()))
        .collect(Collectors.joining("\r\n", "", "\r\n"));
  }
}
