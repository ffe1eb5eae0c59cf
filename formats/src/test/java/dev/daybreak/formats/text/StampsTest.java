package dev.daybreak.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.WallClock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StampsTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");

  private static String read(String text, DateOrder order) {
    return Instant.ofEpochSecond(
            new TimeParser(ZONE, () -> order).parse(text).instant(WallClock.of(ZONE)))
        .toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-01-05T19:30:00+08:00",
        "2026-01-05 19:30:00",
        "2026-01-05 19:30:00.000000",
        "2026-01-05 11:30:00+00",
        "2026-01-05T11:30:00Z",
        "2026/1/5 19:30",
        "1/5/2026 7:30 PM",
        "1/5/26 19:30",
        "5-Jan-26 19:30",
        "Jan 5, 2026 7:30:00 PM",
        "2026年1月5日 19:30",
        "2026/1/5 下午 7:30:00",
        "Mon Jan 05 19:30:00 2026 CST",
        "20260105T193000",
        "46027.8125",
        "1767612600",
        "1767612600000"
      })
  void readsTheSpellingsOfSpreadsheetsAndDatabases(String text) {
    assertThat(read(text, DateOrder.MDY)).isEqualTo("2026-01-05T11:30:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "01/05/2026 07:30, ambiguous",
    "26-01-05 07:30, ambiguous",
    "2026-02-30 07:30, not a real date",
    "2026-01-05 07:30 EST, several zones",
    "tomorrow, not a date"
  })
  void namesWhyItRefusesOne(String text, String cause) {
    assertThatThrownBy(() -> read(text, null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
