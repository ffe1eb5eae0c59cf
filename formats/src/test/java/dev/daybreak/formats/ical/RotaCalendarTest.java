package dev.daybreak.formats.ical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.people.Access;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Rota;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The calendars are written here in the shapes that the services publish. The expected people are
 * worked out by hand.
 */
class RotaCalendarTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final List<Person> PEOPLE =
      Stream.of("primary", "backup", "pri")
          .map(
              name ->
                  new Person(
                      name,
                      "",
                      name + "@example.com",
                      Map.of(),
                      Language.ENGLISH,
                      Access.READ_ONLY,
                      Set.of(),
                      ""))
          .toList();

  private static String calendar(String... events) {
    return "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:test\n"
        + Stream.of(events)
            .map(event -> "BEGIN:VEVENT\n" + event.replace("|", "\n") + "\nEND:VEVENT\n")
            .collect(Collectors.joining())
        + "END:VCALENDAR\n";
  }

  private static RotaCalendar read(String text) {
    return RotaCalendar.read(
        text, PEOPLE, BERLIN, Instant.parse("2026-03-20T00:00:00Z").getEpochSecond());
  }

  private static List<String> onCall(String text, String... times) {
    Rota rota = new Rota(List.of(), WallClock.of(BERLIN), 0, 7, read(text).shifts(), null);
    return Stream.of(times)
        .map(
            time ->
                rota.onCall(Instant.parse("2026-" + time + ":00Z").getEpochSecond())
                    .orElse("nobody"))
        .toList();
  }

  @Test
  void guestsAndTitlesNamePeopleAndALaterShiftOverridesALongerOne() {
    String text =
        calendar(
            "UID:1|DTSTART;VALUE=DATE-TIME:20260316T090000Z|DTEND;VALUE=DATE-TIME:20260323T090000Z|ATTENDEE:Primary@example.com|SUMMARY:On Call - Someone - Data",
            "UID:2|DTSTART:20260321T000000Z|DURATION:PT6H|SUMMARY:Backup (override)",
            "UID:3|DTSTART:20260323T090000Z|DTEND:20260330T090000Z|ATTENDEE;CN=x:mailto:new@example.com|SUMMARY:Newcomer");
    for (String saved :
        List.of(
            text,
            text.replace("\n", "\r\n"),
            "\uFEFF" + text,
            text.replace("SUMMARY:Back", "SUMMARY:Ba\n ck"))) {
      assertThat(onCall(saved, "03-20T03:00", "03-21T03:00", "03-21T06:00", "03-23T09:00"))
          .containsExactly("primary", "backup", "primary", "nobody");
      assertThat(read(saved).strangers()).containsExactly("Newcomer");
    }
  }

  @Test
  void aRepeatingShiftFollowsSummerTimeAndItsExceptions() {
    String text =
        calendar(
            "UID:a|DTSTART;TZID=Europe/Berlin:20250106T220000|DTEND;TZID=Europe/Berlin:20250107T060000|RRULE:FREQ=DAILY|EXDATE;TZID=Europe/Berlin:20260324T220000|SUMMARY:primary",
            "UID:a|RECURRENCE-ID;TZID=Europe/Berlin:20260325T220000|DTSTART;TZID=Europe/Berlin:20260325T200000|DTEND;TZID=Europe/Berlin:20260326T040000|SUMMARY:backup",
            "UID:a|RECURRENCE-ID;TZID=Europe/Berlin:20260326T220000|DTSTART;TZID=Europe/Berlin:20260326T220000|DTEND;TZID=Europe/Berlin:20260327T060000|STATUS:CANCELLED|SUMMARY:primary");
    assertThat(
            onCall(
                text,
                "03-20T00:30",
                "03-23T20:30",
                "03-23T21:30",
                "03-25T02:00",
                "03-26T02:00",
                "03-26T04:00",
                "03-27T02:00",
                "03-30T20:30",
                "03-31T04:30"))
        .containsExactly(
            "primary", "nobody", "primary", "nobody", "backup", "nobody", "nobody", "primary",
            "nobody");
  }

  @Test
  void wholeDaysAndTimesWithoutAZoneAreInTheConfiguredZone() {
    String text =
        calendar(
            "UID:a|DTSTART;VALUE=DATE:20260302|DTEND;VALUE=DATE:20260309|RRULE:FREQ=WEEKLY;INTERVAL=2;UNTIL=20260601|SUMMARY:primary",
            "UID:b|DTSTART:20260324T100000|DTEND:20260324T120000|SUMMARY:backup",
            "UID:c|DTSTART;VALUE=DATE:20260326|SUMMARY:backup");
    assertThat(
            onCall(text, "03-22T22:30", "03-22T23:30", "03-24T09:30", "03-26T12:00", "03-29T22:30"))
        .containsExactly("primary", "nobody", "backup", "backup", "primary");
  }

  @Test
  void aPageOrHalfACalendarIsRefused() {
    String whole =
        calendar("UID:1|DTSTART:20260321T000000Z|DTEND:20260322T000000Z|SUMMARY:primary");
    for (String text :
        List.of(
            "<html>Sign in</html>",
            "",
            whole.replace("END:VCALENDAR\n", ""),
            whole.substring(0, 90))) {
      assertThatThrownBy(() -> read(text)).as(text).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void anAbsenceANamesakeAnOrganizerAndAGuestWhoDeclinedAreNotOnCall() {
    String text =
        calendar(
            "UID:1|DTSTART:20260321T000000Z|DURATION:P2D|ORGANIZER:mailto:pri@example.com|ATTENDEE:mailto:pri@example.com|ATTENDEE;PARTSTAT=DECLINED:mailto:backup@example.com|ATTENDEE;PARTSTAT=ACCEPTED:mailto:primary@example.com|SUMMARY:On call",
            "UID:2|DTSTART;VALUE=DATE:20260322|SUMMARY:Backup OOO",
            "UID:3|DTSTART:20260324T000000Z|DURATION:P1D|ATTENDEE:backup.other@example.com|SUMMARY:On Call - Backup Other");
    assertThat(onCall(text, "03-21T03:00", "03-22T03:00", "03-24T03:00"))
        .containsExactly("primary", "primary", "nobody");
    assertThat(read(text).strangers()).containsExactly("Backup OOO", "On Call - Backup Other");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FREQ=SECONDLY",
        "freq=minutely;interval=30",
        "FREQ=HOURLY;BYMINUTE=0,1,2;BYSECOND=0,1,2"
      })
  void anEventThatRepeatsWithinTheHourIsRefusedByName(String rule) {
    assertThatThrownBy(
            () ->
                read(
                    calendar(
                        "UID:1|DTSTART:20260316T090000Z|DURATION:PT1S|RRULE:"
                            + rule
                            + "|SUMMARY:Drink water")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Drink water")
        .hasMessageContaining("more than once an hour");
  }

  @Test
  void wholeDaysAreThoseOfTheCalendarsOwnZone() {
    String text =
        calendar(
                "UID:1|DTSTART;VALUE=DATE:20260320|DTEND;VALUE=DATE:20260321|SUMMARY:primary",
                "UID:2|DTSTART;VALUE=DATE:20260321|DTEND;VALUE=DATE:20260322|SUMMARY:backup")
            .replace("PRODID:test", "PRODID:test\nX-WR-TIMEZONE:America/Los_Angeles");
    assertThat(onCall(text, "03-21T06:59", "03-21T07:00")).containsExactly("primary", "backup");
  }

  @Test
  void aWindowsZoneIsReadByItsDefinitionAndRefusedWithoutOne() {
    String text =
        calendar(
            "UID:1|DTSTART;TZID=Pacific Standard Time:20260321T000000|DURATION:PT1H|SUMMARY:primary");
    assertThatThrownBy(() -> read(text)).hasMessageContaining("Pacific Standard Time");
    String zone =
        "BEGIN:VTIMEZONE|TZID:Pacific Standard Time|BEGIN:STANDARD|DTSTART:16010101T020000|TZOFFSETFROM:-0700|TZOFFSETTO:-0800|RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:-0800|TZOFFSETTO:-0700|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE";
    assertThat(
            onCall(
                text.replace("PRODID:test", "PRODID:test\n" + zone.replace("|", "\n")),
                "03-21T06:59",
                "03-21T07:00"))
        .containsExactly("nobody", "primary");
  }

  @ParameterizedTest
  @ValueSource(strings = {"20260325T230000Z", "20260326T225959Z", "20260326T000000Z", "20260326"})
  void anAllDaySeriesAsOutlookWritesItKeepsItsEndAndExceptions(String until) {
    String text =
        calendar(
            "UID:1|DTSTART;VALUE=DATE:20260320|DTEND;VALUE=DATE:20260321|RRULE:FREQ=DAILY;UNTIL="
                + until
                + "|EXDATE;TZID=America/New_York:20260322T000000|SUMMARY:primary",
            "UID:1|RECURRENCE-ID;TZID=America/New_York:20260324T000000|DTSTART;VALUE=DATE:20260328|DTEND;VALUE=DATE:20260329|SUMMARY:primary");
    assertThat(
            onCall(
                text,
                "03-21T12:00",
                "03-22T12:00",
                "03-24T12:00",
                "03-26T12:00",
                "03-27T12:00",
                "03-28T12:00"))
        .containsExactly("primary", "nobody", "nobody", "primary", "nobody", "primary");
  }
}
