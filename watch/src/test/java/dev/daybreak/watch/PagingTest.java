package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.messages.EventPhrase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who is woken, and when. */
class PagingTest {
  @Test
  void anOrdinaryNightTellsNobodyAnything() {
    assertThat(Story.chain("06:00").events(Policy.FORECAST, "12:00")).isEmpty();
  }

  @Test
  void aSlowTaskWithSlackInterruptsNobody() {
    assertThat(
            Story.chain("08:00").tonight("load", "success 100m").events(Policy.FORECAST, "12:00"))
        .isEmpty();
  }

  @Test
  void aFileThatComesMinutesLaterThanOnAnyGoodDayRingsNobody() {
    Story story = new Story().task("file", "1m").deadline("report", "file", "06:00");
    for (int ago = 0; ago <= 21; ago++) {
      String arrives = ago == 0 ? "00:42" : ago % 5 == 2 ? "06:5" + ago % 3 : "00:3" + ago % 3;
      story
          .before(ago, "file", "never")
          .row(
              "file",
              story.cycle(ago),
              1,
              AttemptState.SUCCESS,
              Trigger.SCHEDULED,
              NONE,
              story.at(arrives) - ago * DAY);
    }
    assertThat(story.forecast("00:39").estimate().miss()).isGreaterThan(0.9);
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void aFailureWithSlackIsOneNoticeToItsOwnerAndThenResolved() {
    List<Event> events =
        Story.chain("08:00")
            .tonight("load", "failed 10m, pause 1h, manual, success 40m")
            .events(Policy.FORECAST, "12:00");
    assertThat(events)
        .extracting(Event::type)
        .containsExactly(Event.Type.NOTICE, Event.Type.RESOLVED);
    assertThat(events.get(0).owner()).isEqualTo("load-team");
  }

  @Test
  void aThreatThatPassesByItselfIsNotResolvedAloud() {
    List<Event> events =
        Story.chain("02:30").tonight("load", "success 53m").events(Policy.FORECAST, "12:00");
    assertThat(events).extracting(Event::type).containsExactly(Event.Type.NOTICE);
  }

  @Test
  void oneFailureUnderFiveDeadlinesCallsOnce() {
    Story story =
        new Story()
            .root("extract", "01:00", "30m")
            .tonight("extract", "failed 10m, pause 110m, manual, success 30m");
    for (int i = 1; i <= 5; i++) {
      story.task("publish" + i, "40m", "extract").deadline("report" + i, "publish" + i, "04:1" + i);
    }
    List<Event> events = story.events(Policy.FORECAST, "12:00");
    assertThat(story.pages())
        .singleElement()
        .satisfies(page -> assertThat(page.culprit().task()).isEqualTo("extract"));
    assertThat(events).extracting(Event::incident).containsOnly(events.get(0).incident());
    assertThat(
            events.stream()
                .filter(
                    event -> event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED)
                .flatMap(event -> event.occurrences().stream()))
        .hasSize(5);
    assertThat(events.get(events.size() - 1).type()).isEqualTo(Event.Type.RESOLVED);
  }

  @Test
  void aFailureThatNobodyRepairsIsANoticeAndThenAPageBeforeActBy() {
    Story story = Story.chain("08:00").tonight("load", "failed 10m");
    Forecast forecast = story.forecast("02:00");
    assertThat(forecast.status()).isEqualTo(Status.AT_RISK);
    assertThat(forecast.actBy()).isBetween(story.at("07:10"), story.at("07:16"));
    assertThat(story.clock(story.notices().get(0).at())).isEqualTo("01:40");
    assertThat(story.pages().get(0).at())
        .isBetween(forecast.actBy() - 30 * MINUTE, forecast.actBy() - 27 * MINUTE);
  }

  @Test
  void aFailureThatItsOwnerRepairsEarlyRingsNobody() {
    Story story = Story.chain("08:00").tonight("load", "failed 10m, pause 1h, manual, success 40m");
    assertThat(story.pages()).isEmpty();
    assertThat(story.forecast("04:00").status()).isEqualTo(Status.LANDED);
  }

  @Test
  void aFailurePastActByPagesAtOnce() {
    assertThat(Story.chain("02:30").tonight("load", "failed 30m").calls()).startsWith("02:00 load");
  }

  @Test
  void aRunThatNeverAppearsPagesBeforeActBy() {
    Story story = Story.chain("06:00").tonight("extract", "never");
    assertThat(story.forecast("02:00").status()).isEqualTo(Status.AT_RISK);
    assertThat(story.pages().get(0).culprit().task()).isEqualTo("extract");
    assertThat(story.pages().get(0).at()).isLessThanOrEqualTo(story.at("04:18"));
    assertThat(story.forecast("06:01").status()).isEqualTo(Status.LATE);
  }

  @Test
  void aStoppedSchedulerIsOneIncident() {
    Story story = new Story();
    for (int i = 0; i < 6; i++) {
      story
          .root("extract" + i, "01:" + i + "0", "30m")
          .task("publish" + i, "40m", "extract" + i)
          .deadline("report" + i, "publish" + i, "04:" + i + "0")
          .tonight("extract" + i, "never");
    }
    assertThat(story.pages().stream().map(Event::incident).distinct()).hasSize(1);
    assertThat(story.pages()).hasSizeBetween(1, 2);
  }

  @Test
  void aRetryThatSucceedsRingsNobody() {
    Story story =
        Story.chain("03:30").retries("load", 1).tonight("load", "failed 5m, pause 4m, success 40m");
    assertThat(story.forecast("01:37").status()).isEqualTo(Status.ON_TRACK);
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void aRetryThatNeverComesPages() {
    assertThat(
            Story.chain("02:50")
                .retries("load", 1)
                .tonight("load", "failed 5m")
                .pages()
                .get(0)
                .text())
        .contains("its retry has not started");
  }

  @Test
  void aPersonsRetryThatFailsCallsAgain() {
    Story story =
        Story.chain("03:00")
            .tonight("load", "failed 20m, pause 10m, manual, failed 10m, pause 5m, success 40m");
    assertThat(story.calls()).containsExactly("01:50 load", "02:10 load");
    assertThat(story.pages().get(1).text()).contains("the retry failed");
  }

  @Test
  void aForecastThatKeepsSlippingIsOneMessageAndNoCall() {
    Story story =
        new Story()
            .root("extract", "01:00", "30m")
            .task("publish", "5h", "extract")
            .deadline("report", "publish", "07:00")
            .tonight("extract", "failed 10m");
    assertThat(story.pages()).hasSize(1);
    assertThat(story.notices())
        .filteredOn(event -> event.text().contains(EventPhrase.SLIPPED.text().english()))
        .singleElement()
        .extracting(Event::type)
        .isEqualTo(Event.Type.NOTICE);
  }

  @Test
  void aHungRunPagesByActBy() {
    Story story = Story.chain("08:00").tonight("load", "running");
    assertThat(story.pages().get(0).culprit().task()).isEqualTo("load");
    assertThat(story.pages().get(0).at()).isLessThanOrEqualTo(story.at("07:15"));
  }

  @Test
  void runsThatFailTogetherShareAnIncident() {
    Story story = new Story();
    for (int i = 0; i < 4; i++) {
      story
          .root("extract" + i, "01:00", "30m")
          .deadline("report" + i, "extract" + i, "02:00")
          .tonight("extract" + i, "failed 1" + i + "m, pause 15m, manual, success 30m");
    }
    assertThat(story.pages()).hasSize(1);
  }

  @Test
  void aBackfillNeverPagesAndNeverLands() {
    Story quiet = Story.chain("06:00");
    quiet.row(
        "load",
        quiet.cycle(5),
        2,
        AttemptState.FAILED,
        Trigger.BACKFILL,
        quiet.at("01:00"),
        quiet.at("01:10"));
    quiet.row(
        "load",
        quiet.cycle(0),
        2,
        AttemptState.FAILED,
        Trigger.BACKFILL,
        quiet.at("03:00"),
        quiet.at("03:10"));
    assertThat(quiet.events(Policy.FORECAST, "12:00")).isEmpty();
    assertThat(quiet.events(Policy.CLASSIC, "12:00")).isEmpty();

    Story missed = Story.chain("06:00").tonight("publish", "never");
    missed.row(
        "publish",
        missed.cycle(0),
        1,
        AttemptState.SUCCESS,
        Trigger.BACKFILL,
        missed.at("03:00"),
        missed.at("03:05"));
    assertThat(missed.forecast("06:30").status()).isEqualTo(Status.LATE);
    assertThat(missed.pages()).isNotEmpty();
  }

  @Test
  void aDeadlineThatIsTightEveryNightWaitsForItsWarningTime() {
    assertThat(Story.chain("02:05").calls()).containsExactly("01:05 nobody");
  }

  @Test
  void nobodyIsWokenBeforeTheNightHasBegun() {
    Story story = Story.chain("01:50");
    assertThat(story.pages())
        .isNotEmpty()
        .allSatisfy(page -> assertThat(page.at()).isGreaterThanOrEqualTo(story.at("01:00")));
  }

  @Test
  void maintenanceDefersAPageAndLosesNone() {
    assertThat(
            Story.chain("02:30")
                .tonight("load", "failed 30m")
                .maintenance("01:00", "04:00")
                .calls())
        .containsExactly("04:00 load");
  }

  @Test
  void withNoHistoryTheStatusIsUnknownAndTheClockStillPages() {
    Story story = Story.chain("06:00").nights(0).tonight("load", "running");
    assertThat(story.forecast("03:00").status()).isEqualTo(Status.UNKNOWN);
    assertThat(story.forecast("03:00").reason()).contains("no history");
    assertThat(story.pages())
        .singleElement()
        .satisfies(page -> assertThat(page.at()).isEqualTo(story.at("06:00")));
  }

  @Test
  void theClassicPolicyPagesOnAnyFailure() {
    Story story = Story.chain("08:00").tonight("load", "failed 10m, pause 1h, manual, success 40m");
    assertThat(story.events(Policy.CLASSIC, "12:00"))
        .filteredOn(event -> event.type() == Event.Type.PAGE)
        .extracting(page -> story.clock(page.at()))
        .containsExactly("01:40");
  }
}
