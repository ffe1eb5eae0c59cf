package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.settings.WorkingDays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nights on which clocks, dates and rhythms differ. */
class CalendarTest {
  @ParameterizedTest
  @CsvSource({"2026-03-29, 06:30", "2026-10-25, 04:30"})
  void summerTimeMovesTheLandingOnTheWallClock(String date, String landing) {
    Story story =
        new Story("Europe/Berlin", date)
            .root("extract", "01:00", "4h")
            .task("publish", "30m", "extract")
            .deadline("report", "publish", "08:00");
    assertThat(story.forecast("00:30").estimate().p50())
        .isCloseTo(story.at(landing), within(8 * MINUTE));
    assertThat(story.forecast("00:30").occurrence().due()).isEqualTo(story.at("08:00"));
    assertThat(story.events(Policy.FORECAST, "12:00")).isEmpty();
    assertThat(story.events(Policy.CLASSIC, "12:00")).isEmpty();
  }

  @Test
  void theHourThatSpringTakesCanMakeAReportLate() {
    Story story =
        new Story("Europe/Berlin", "2026-03-29")
            .root("extract", "01:00", "4h")
            .task("publish", "30m", "extract")
            .deadline("report", "publish", "06:05");
    assertThat(story.forecast("00:30").status()).isEqualTo(Status.AT_RISK);
    assertThat(story.pages())
        .singleElement()
        .satisfies(page -> assertThat(page.at()).isLessThanOrEqualTo(story.at("05:05")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-03-29", "2026-03-30", "2026-10-25", "2026-10-26"})
  void aScheduleInTheChangingHourRaisesNothing(String date) {
    Story story =
        new Story("Europe/Berlin", date)
            .root("extract", "02:30", "30m")
            .task("publish", "5m", "extract")
            .deadline("report", "publish", "06:00");
    assertThat(story.events(Policy.FORECAST, "12:00")).isEmpty();
  }

  @Test
  void aNightThatCrossesMidnightIsDueOnTheNextDate() {
    Story story =
        new Story()
            .root("extract", "23:00", "55m")
            .task("publish", "10m", "extract")
            .deadline("report", "publish", "02:00");
    Forecast forecast = story.forecast("23:30");
    assertThat(forecast.occurrence().due()).isEqualTo(story.at("+02:00"));
    assertThat(forecast.estimate().p50()).isCloseTo(story.at("+00:05"), within(3 * MINUTE));
    assertThat(story.told(Event.Type.PAGE, "+12:00")).isEmpty();
    assertThat(story.tonight("extract", "failed 30m").told(Event.Type.PAGE, "+12:00").get(0).at())
        .isBetween(story.at("23:30"), story.at("+00:30"));
  }

  @Test
  void cyclesNamedForYesterdayGiveTheSameCalls() {
    Story yesterday = Story.chain("06:00").namedForYesterday().tonight("load", "failed 10m");
    assertThat(yesterday.calls())
        .isNotEmpty()
        .isEqualTo(Story.chain("06:00").tonight("load", "failed 10m").calls());
    assertThat(yesterday.pages().get(0).culprit().cycle())
        .isEqualTo(Cycle.of(LocalDate.of(2026, 2, 17)));
  }

  private static Story hourlyIntoDaily(AttemptState noonYesterday) {
    Story story =
        new Story()
            .root("publish", "01:00", "30m")
            .edge("hourly", "publish", "-1d", "0")
            .deadline("report", "publish", "05:00");
    for (long hour = story.at("00:00") - 23 * DAY; hour <= story.at("12:00"); hour += HOUR) {
      AttemptState state = hour == story.at("12:00") - DAY ? noonYesterday : AttemptState.SUCCESS;
      if (state != AttemptState.WAITING) {
        story.row(
            "hourly", Cycle.at(hour), 1, state, Trigger.SCHEDULED, hour + 5, hour + 10 * MINUTE);
      }
    }
    return noonYesterday == AttemptState.SUCCESS ? story : story.tonight("publish", "never");
  }

  @Test
  void twentyFourHourlyRunsFeedADailyOne() {
    assertThat(hourlyIntoDaily(AttemptState.SUCCESS).events(Policy.FORECAST, "12:00")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"FAILED", "WAITING"})
  void aMiddleHourThatFailedOrNeverCameIsTheCulprit(AttemptState noon) {
    Story story = hourlyIntoDaily(noon);
    RunKey culprit = new RunKey("hourly", Cycle.at(story.at("12:00") - DAY));
    assertThat(story.forecast("00:30").status()).isEqualTo(Status.AT_RISK);
    assertThat(story.pages().get(0).culprit()).isEqualTo(culprit);
    assertThat(story.pages().get(0).at()).isLessThan(story.at("04:20"));
  }

  @ParameterizedTest
  @CsvSource({"true, ON_TRACK", "false, AT_RISK"})
  void anOlderWeeklyRunDoesNotStandInForAMissingOne(boolean ranThisWeek, Status status) {
    Story story = Story.chain("06:00").nights(40).edge("weekly", "load", "0", "0");
    for (int ago = 37; ago >= (ranThisWeek ? 2 : 9); ago -= 7) {
      story.row(
          "weekly",
          story.cycle(ago),
          1,
          AttemptState.SUCCESS,
          Trigger.SCHEDULED,
          story.at("00:10") - ago * DAY,
          story.at("00:30") - ago * DAY);
    }
    assertThat(story.forecast("01:10").status()).isEqualTo(status);
  }

  @Test
  void aReportThatNeverRunsAtWeekendsIsNotDueThen() {
    Story story = new Story("UTC", "2026-02-21").withChain("06:00").weekdaysOnly();
    assertThat(story.forecasts("05:00"))
        .extracting(one -> one.occurrence().due())
        .containsExactly(story.at("06:00") + 2 * DAY);
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void missingRunsNeverUnlearnASchedule() {
    Story story = Story.chain("06:00");
    IntStream.rangeClosed(0, 9).forEach(ago -> story.before(ago, "extract", "never"));
    assertThat(story.forecasts("07:00"))
        .hasSize(10)
        .extracting(Forecast::status)
        .containsOnly(Status.LATE);
  }

  @Test
  void fridaysCycleIsDueOnMondayIfRunsAreNamedForTheOneBefore() {
    Story monday = new Story("UTC", "2026-02-23").withChain("06:00").namedForWeekdayBefore();
    assertThat(monday.events(Policy.FORECAST, "12:00")).isEmpty();
    assertThat(monday.tonight("load", "failed 10m").calls())
        .isNotEmpty()
        .isEqualTo(Story.chain("06:00").tonight("load", "failed 10m").calls());
    assertThat(
            new Story("UTC", "2026-02-21")
                .withChain("06:00")
                .namedForWeekdayBefore()
                .forecasts("05:00"))
        .extracting(one -> one.occurrence().due())
        .containsExactly(monday.at("06:00"));
  }

  private static Story onCalendar(String date, Set<LocalDate> holidays, Set<LocalDate> workdays) {
    WorkingDays days =
        new WorkingDays(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY), holidays, workdays);
    return new Story("UTC", date)
        .root("extract", "01:00", "30m")
        .task("publish", "40m", "extract")
        .weekdaysOnly()
        .deadline(
            new Deadline(
                "report",
                List.of("publish"),
                Timing.Due.at(LocalTime.of(3, 0)),
                ZoneId.of("UTC"),
                null,
                days,
                Threshold.of(HOUR),
                false));
  }

  @Test
  void nothingWaitsForARunOfAHoliday() {
    Story story =
        onCalendar("2026-02-18", Set.of(LocalDate.of(2026, 2, 17)), Set.of())
            .before(1, "extract", "never")
            .edge("publish", "publish", "-1d", "0");
    assertThat(story.events(Policy.FORECAST, "12:00")).isEmpty();
  }

  @Test
  void onAnExtraWorkingDayTheWholeChainIsExpected() {
    assertThat(
            onCalendar("2026-02-21", Set.of(), Set.of(LocalDate.of(2026, 2, 21)))
                .pages()
                .get(0)
                .culprit()
                .task())
        .isEqualTo("extract");
  }

  @Test
  void oneMistypedCycleDoesNotSwitchADeadlineOff() {
    Story story = Story.chain("06:00").tonight("load", "failed 10m");
    story.row(
        "publish",
        Cycle.of(LocalDate.of(2062, 2, 10)),
        1,
        AttemptState.SUCCESS,
        Trigger.SCHEDULED,
        story.at("02:10") - 8 * DAY,
        story.at("02:15") - 8 * DAY);
    assertThat(story.calls())
        .isNotEmpty()
        .isEqualTo(Story.chain("06:00").tonight("load", "failed 10m").calls());
  }

  @Test
  void aScheduleThatWasMovedLaterCountsFromTonight() {
    Story story =
        Story.chain("06:00").stated("extract", "03:00").tonight("extract", "pause 2h, success 30m");
    assertThat(story.forecast("00:30").estimate().p50())
        .isCloseTo(story.at("04:15"), within(4 * MINUTE));
    assertThat(story.pages()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3, 03:30", "0, 00:30"})
  void aMovedCronMovesCyclesThatAreItsFirings(int hour, String landing) {
    Schedule.Cron cron =
        new Schedule.Cron() {
          @Override
          public String text() {
            return "0 " + hour + " * * *";
          }

          @Override
          public int[] clocks() {
            return clocksOn(0);
          }

          @Override
          public int[] clocksOn(long day) {
            return new int[] {hour * 3600};
          }
        };
    Story story =
        new Story()
            .nights(-1)
            .task("publish", "30m")
            .change("publish", cron, 0, false, TriggerRule.ALL_SUCCESS)
            .deadline("report", "publish", "06:00");
    for (long cycle = story.at("01:00") - 20 * DAY; cycle < story.at("00:00"); cycle += DAY) {
      story.row(
          "publish",
          Cycle.at(cycle),
          1,
          AttemptState.SUCCESS,
          Trigger.SCHEDULED,
          cycle + 2,
          cycle + 30 * MINUTE);
    }
    assertThat(story.forecasts("00:01"))
        .singleElement()
        .satisfies(
            one ->
                assertThat(one.estimate().p50()).isCloseTo(story.at(landing), within(4 * MINUTE)));
  }
}
