package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.schedule.KnownSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.settings.WorkingDays;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which runs an occurrence promises, and which successes land it. */
class MatchingTest {
  private static final Deadline FIVE = Mornings.due("05:00");

  private final Mornings mornings = new Mornings();

  private static IntStream days(int from, int until) {
    return IntStream.range(from, until);
  }

  private static Deadline on(String weekdays, Timing timing) {
    Set<DayOfWeek> days =
        weekdays.chars().mapToObj(digit -> DayOfWeek.of(digit - '0')).collect(Collectors.toSet());
    return new Deadline(
        "report",
        List.of("publish"),
        timing,
        ZoneOffset.UTC,
        null,
        new WorkingDays(days, Set.of(), Set.of()),
        Deadline.DEFAULT_NOTICE,
        false);
  }

  @Test
  void aReportThatHasBeenLateForAYearIsStillLate() {
    mornings.ran(days(0, 30), "01:00", 40).ran(days(30, 400), "01:00", 630);
    assertThat(mornings.outcomes(FIVE, 28, 400)).isEqualTo("oo" + "L".repeat(370));
  }

  @Test
  void aStartThatSlipsPastTheDueDoesNotCountForTheNext() {
    mornings.ran(days(0, 30), "01:00", 40).ran(days(30, 200), "07:00", 40);
    assertThat(mornings.outcomes(FIVE, 195, 200)).isEqualTo("LLLLL");
  }

  @Test
  void onlyACutoffMakesARunCountForALaterDue() {
    mornings.ran(days(0, 20), "01:00", 630);
    assertThat(mornings.outcomes(FIVE, 15, 20)).isEqualTo("LLLLL");
    assertThat(
            mornings.outcomes(
                Deadline.of(
                    "report",
                    "publish",
                    Timing.Due.at(LocalTime.of(5, 0)).withCutoff(11 * HOUR),
                    ZoneOffset.UTC),
                15,
                20))
        .isEqualTo("ooooo");
  }

  @Test
  void runsThatComeLessOftenAreMissed() {
    mornings
        .ran(days(0, 30), "01:00", 40)
        .ran(days(30, 300).filter(day -> day % 7 == 0), "01:00", 40);
    assertThat(mornings.outcomes(FIVE, 280, 287)).isEqualTo("oMMMMMM");
  }

  @Test
  void aDayOnWhichRunsBeginToComeRegularlyIsExpectedAndOneOddRunIsNot() {
    mornings
        .ran(days(0, 70).filter(day -> day % 7 < 5), "01:00", 40)
        .ran(IntStream.of(34, 40, 47, 54), "01:00", 40);
    // Saturday had three runs in a row, and Sunday had one.
    assertThat(mornings.outcomes(FIVE, 63, 70)).isEqualTo("oooooM");
  }

  @Test
  void twoEarlyRunsMoveTheFiringEarlierAndOneDoesNot() {
    mornings
        .ran(days(0, 40).filter(day -> day != 35), "04:00", 20)
        .ran(IntStream.of(35), "01:00", 20);
    assertThat(mornings.finder(FIVE).next(FIVE, Mornings.at(39, "12:00")).firing())
        .isEqualTo(Mornings.at(40, "04:00"));
    mornings.ran(days(40, 42), "01:00", 20);
    assertThat(mornings.finder(FIVE).next(FIVE, Mornings.at(41, "12:00")).firing())
        .isEqualTo(Mornings.at(42, "01:00"));
  }

  @Test
  void storedAssumptionsHoldOnceTheFirstRunsAreGone() {
    KnownSchedules stored = mornings.ran(days(0, 30), "01:00", 40).finder(FIVE).schedules().known();
    Mornings later = new Mornings().ran(days(150, 200), "07:00", 40);
    assertThat(Mornings.outcomes(later.finder(FIVE, stored), 195, 200)).isEqualTo("LLLLL");
  }

  @Test
  void everyDayThatTheDeadlineNamesHasAnOccurrence() {
    mornings.ran(days(0, 42).filter(day -> day % 7 < 5), "01:00", 40);
    assertThat(mornings.outcomes(on("123456", FIVE.timing()), 35, 42)).isEqualTo("oooooM");
  }

  @Test
  void mondayTakesFridayEveningsRun() {
    mornings.ran(days(0, 40).filter(day -> day % 7 < 5 && day != 32), "22:00", 40);
    assertThat(mornings.outcomes(on("12345", FIVE.timing()), 35, 37)).isEqualTo("Mo");
  }

  @Test
  void aMonthlyCloseThatRunsADayLateLandsLate() {
    // The second working days of February to May, and the third of June.
    IntStream.of(29, 57, 87, 119, 149)
        .forEach(
            day ->
                mornings.add(
                    Mornings.success(
                        "publish",
                        Cycle.at(Mornings.at(day, "09:00")),
                        Mornings.at(day, "09:00"),
                        90)));
    assertThat(
            mornings.outcomes(
                on("12345", new Timing.Due(List.of(LocalTime.of(16, 0)), null, 2, null)), 29, 155))
        .isEqualTo("ooooL");
  }

  @Test
  void aJobThatFiresEveryMinuteLands() {
    LongStream.range(0, 600)
        .map(minute -> Mornings.at(0, "00:00") + minute * MINUTE)
        .forEach(fired -> mornings.add(Mornings.success("publish", Cycle.at(fired), fired + 3, 0)));
    assertThat(
            mornings.outcomes(
                Deadline.of("report", "publish", new Timing.Within(5 * MINUTE), ZoneOffset.UTC),
                0,
                1))
        .startsWith("o".repeat(600) + "M");
  }

  @Test
  void aFiringTimeOutranksTheName() {
    mornings.graph.add(Mornings.stated("load", "01:00"));
    mornings.ran(days(0, 30), "01:00", 40);
    // These are named for the day before, and would look a day late.
    days(31, 35)
        .forEach(
            day ->
                Stream.of("load", "publish")
                    .forEach(
                        task ->
                            mornings.add(
                                Mornings.success(
                                        task,
                                        Cycle.of(Mornings.FIRST.plusDays(day - 1)),
                                        Mornings.at(day, task.equals("load") ? "01:00" : "01:40"),
                                        30)
                                    .withFired(Mornings.at(day, "01:00")))));
    assertThat(mornings.outcomes(FIVE, 31, 35)).isEqualTo("oooo");
  }

  @Test
  void aScheduleHoldsFromItsSince() {
    mornings
        .ran(days(0, 40).filter(day -> day % 7 < 5), "01:00", 40)
        .graph
        .add(Mornings.stated("load", "01:00").withSince(Mornings.FIRST.plusDays(28)));
    assertThat(mornings.outcomes(FIVE, 21, 35)).isEqualTo("ooooo" + "oooooMM");
  }

  @Test
  void aReportDoesNotLandWithoutAStatedInput() {
    mornings.ran(days(0, 30), "01:00", 40).graph.add(Edge.of("rates", "publish"));
    days(10, 29)
        .forEach(
            day ->
                mornings.add(
                    Mornings.success(
                        "rates",
                        Cycle.of(Mornings.FIRST.plusDays(day)),
                        Mornings.at(day, "01:00"),
                        5)));
    assertThat(mornings.outcomes(FIVE, 0, 30)).isEqualTo("o".repeat(29) + "M");
  }

  @Test
  void aTaskThatKeepsStartingBeforeItsInputEndsNeverLands() {
    days(0, 100)
        .forEach(
            day ->
                mornings
                    .add(
                        Mornings.success(
                            "load",
                            Cycle.of(Mornings.FIRST.plusDays(day)),
                            Mornings.at(day, "01:00"),
                            day < 30 ? 40 : 150))
                    .add(
                        Mornings.success(
                            "publish",
                            Cycle.of(Mornings.FIRST.plusDays(day)),
                            Mornings.at(day, "03:00"),
                            60)));
    assertThat(mornings.outcomes(FIVE, 29, 100)).isEqualTo("o" + "M".repeat(70));
  }

  @Test
  void aMarkCountsFromWhenItWasMade() {
    Occurrence occurrence = new Occurrence(FIVE, 1000, List.of());
    LongFunction<Outcome> delivered =
        at ->
            Outcome.of(
                occurrence,
                NONE,
                new Waiver(occurrence.key(), null, Waiver.WaiverKind.DELIVERED, "ops", at),
                2000);
    assertThat(delivered.apply(1000).kind()).isEqualTo(Outcome.OutcomeKind.ON_TIME);
    assertThat(delivered.apply(1180).lateness().english()).isEqualTo("3m late");
    assertThat(
            Outcome.of(
                    occurrence,
                    NONE,
                    new Waiver(occurrence.key(), null, Waiver.WaiverKind.SKIPPED, "ops", 1500),
                    2000)
                .counts())
        .isFalse();
  }
}
