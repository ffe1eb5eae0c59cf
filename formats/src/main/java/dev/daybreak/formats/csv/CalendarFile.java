package dev.daybreak.formats.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.messages.FormatPhrase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Holidays and make-up working days: CSV with the columns date and kind, or a year's JSON from
 * NateScarlet/holiday-cn.
 */
public final class CalendarFile {
  private CalendarFile() {}

  /** Adds the file's dates to the two sets. */
  public static void read(
      Path file,
      Charset encoding,
      TimeParser timeParser,
      Set<LocalDate> holidays,
      Set<LocalDate> workdays) {
    BiConsumer<LocalDate, Boolean> add =
        (date, off) -> {
          if ((off ? workdays : holidays).contains(date)) {
            throw new BadInputException(FormatPhrase.BOTH_HOLIDAY_AND_WORKDAY.text(date));
          }
          (off ? holidays : workdays).add(date);
        };
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      new CsvTable(file, encoding, List.of("date", "kind"), List.of())
          .read(
              warning -> {},
              row ->
                  add.accept(
                      timeParser.parse(row.text("date")).date(),
                      Vocabulary.DAYS_OFF.parse(row.text("kind"))));
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode days = Json.object(in).path("days");
      if (!days.isArray() || Json.items(days).anyMatch(day -> !day.path("isOffDay").isBoolean())) {
        throw new BadInputException(FormatPhrase.BAD_HOLIDAY_JSON.text());
      }
      days.forEach(
          day ->
              add.accept(
                  timeParser.parse(day.path("date").asText()).date(),
                  day.path("isOffDay").asBoolean()));
    } catch (BadInputException e) {
      throw e.at(file.toString());
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }
}
