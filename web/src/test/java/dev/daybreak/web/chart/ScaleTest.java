package dev.daybreak.web.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.time.WallClock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ScaleTest {
  @Test
  void labelsAreRoundNumbers() {
    assertThat(new Scale(3, 97).numbers()).containsExactly(20.0, 40.0, 60.0, 80.0);
  }

  @Test
  void aSingleValueIsInTheMiddle() {
    assertThat(Scale.around(DoubleStream.of(0, 0)).at(0)).isEqualTo("50.0%");
  }

  @Test
  void labelsAreWholeHoursOnTheWallClockOfAHalfHourZone() {
    WallClock clock = WallClock.of(ZoneId.of("Asia/Kolkata"));
    long midnight = Instant.parse("2026-03-10T00:00:00Z").getEpochSecond();
    assertThat(
            new Scale((double) midnight, midnight + 4 * 3600.0).times(clock).mapToObj(clock::clock))
        .containsExactly("06:00", "07:00", "08:00", "09:00");
  }
}
