package dev.daybreak.sources.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.BadInputException;
import dev.daybreak.sources.json.Json;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.sources.text.Vocabulary;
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
      Stamps stamps,
      Set<LocalDate> holidays,
      Set<LocalDate> workdays) {
    BiConsumer<LocalDate, Boolean> add =
        (date, off) -> {
          if ((off ? workdays : holidays).contains(date)) {
            throw new BadInputException(date + " is both a holiday and a workday; remove one");
          }
          (off ? holidays : workdays).add(date);
        };
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      new Table(file, encoding, List.of("date", "kind"), List.of())
          .read(
              warning -> {},
              row ->
                  add.accept(
                      stamps.parse(row.text("date")).date(),
                      Vocabulary.DAYS_OFF.parse(row.text("kind"))));
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode days = Json.object(in).path("days");
      if (!days.isArray() || Json.items(days).anyMatch(day -> !day.path("isOffDay").isBoolean())) {
        throw new BadInputException("it must have days, a list of date and isOffDay");
      }
      days.forEach(
          day ->
              add.accept(
                  stamps.parse(day.path("date").asText()).date(),
                  day.path("isOffDay").asBoolean()));
    } catch (BadInputException e) {
      throw e.at(file.toString());
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }
}
