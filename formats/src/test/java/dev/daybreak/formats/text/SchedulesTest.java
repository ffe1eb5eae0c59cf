package dev.daybreak.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      30 2 * * *       | 2026-01-05 | 02:30
      0 1,13 * * 1-5   | 2026-01-09 | 01:00 13:00
      0 1 * * 1-5      | 2026-01-10 | ''
      0 1 * * 0        | 2026-01-11 | 01:00
      0 1 * * 7        | 2026-01-11 | 01:00
      0 1 * * SUN      | 2026-01-11 | 01:00
      0 1 15 * 1       | 2026-01-15 | 01:00
      0 1 15 * 1       | 2026-01-12 | 01:00
      0 */8 * * *      | 2026-01-05 | 00:00 08:00 16:00
      @monthly         | 2026-02-01 | 00:00
      @Weekly          | 2026-01-05 | ''
      0 15 2 * * ? *   | 2026-01-05 | 02:15
      0 0 3 ? * 2      | 2026-01-05 | 03:00
      0 0 3 L * ?      | 2026-02-28 | 03:00
      """)
  void firesAsItsSchedulerWould(String cron, LocalDate date, String times) {
    int[] clocks = ((Schedule.Cron) new ScheduleParser().parse(cron)).clocksOn(date.toEpochDay());
    assertThat(
            Arrays.stream(clocks)
                .mapToObj(clock -> LocalTime.ofSecondOfDay(clock).toString())
                .collect(Collectors.joining(" ")))
        .isEqualTo(times);
  }

  @ParameterizedTest
  @CsvSource({"2:30, 02:30", "2:30 PM, 14:30", "Every 3 hours, every 3h", "@once, none"})
  void readsTheOtherForms(String text, String plain) {
    assertThat(new ScheduleParser().parse(text).text()).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(strings = {"61 2 * * *", "nightly", "* * * * * ?", "every 5s"})
  void refusesWhatIsNoSchedule(String text) {
    assertThatThrownBy(() -> new ScheduleParser().parse(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(text);
  }
}
