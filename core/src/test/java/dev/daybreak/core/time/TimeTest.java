package dev.daybreak.core.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.input.BadInputException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu"})
  void aWallClockAgreesWithTheJdk(String name) {
    ZoneId zone = ZoneId.of(name);
    for (LocalDateTime time = LocalDateTime.of(2018, 1, 1, 0, 0);
        time.getYear() == 2018;
        time = time.plusMinutes(30)) {
      ZonedDateTime zoned = time.atZone(zone);
      assertThat(WallClock.of(zone).instant(time.toEpochSecond(ZoneOffset.UTC)))
          .isEqualTo(zoned.toEpochSecond());
      assertThat(WallClock.of(zone).wall(zoned.toEpochSecond()))
          .isEqualTo(zoned.toLocalDateTime().toEpochSecond(ZoneOffset.UTC));
    }
  }

  @ParameterizedTest
  @CsvSource({"-1d, -86400", "-149m, -8940", "1h30m, 5400", "1.5 Hours, 5400", "0, 0"})
  void readsLengths(String text, long seconds) {
    assertThat(TimeOffset.parse(text).nominal()).isEqualTo(seconds);
  }

  @ParameterizedTest
  @ValueSource(strings = {"90", "1 month", "soon", "401d"})
  void refusesALengthWithoutAKnownUnitOrPastTheLimit(String text) {
    assertThatThrownBy(() -> TimeOffset.parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(text);
  }
}
