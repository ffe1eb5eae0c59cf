package dev.daybreak.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.store.Database;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteMetricsTest extends MetricsContract {
  @TempDir Path folder;

  @Override
  Database emptyDatabase() {
    return Database.sqlite(folder.resolve("metrics.db"), Metrics.SCHEMA);
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2026-03-29, 23",
    "Europe/Berlin, 2026-10-25, 25",
    "Asia/Kathmandu, 2026-06-01, 24",
    "Australia/Lord_Howe, 2026-04-05, 25",
    "America/Santiago, 2026-09-06, 23"
  })
  void aDaysHoursFillItExactly(ZoneId where, LocalDate date, int hours) {
    Window day =
        Window.around(
            Precision.DAYS, date.atTime(12, 0).atZone(where).toInstant().toEpochMilli(), where);
    List<Window> parts =
        LongStream.iterate(day.since(), at -> at < day.until(), at -> at + 5 * MIN)
            .mapToObj(at -> Window.around(Precision.HOURS, at, where))
            .distinct()
            .toList();
    assertThat(parts).hasSize(hours);
    assertThat(parts.stream().mapToLong(one -> one.until() - one.since()).sum())
        .isEqualTo(day.until() - day.since());
  }
}
