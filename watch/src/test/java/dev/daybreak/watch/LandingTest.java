package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.check.BlindSpot;
import dev.daybreak.watch.check.HistoryCheck;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What counts as landed, and what a run waits for. */
class LandingTest {
  private static Story branching() {
    return new Story()
        .root("extract", "01:00", "30m")
        .task("full", "60m", "extract")
        .task("delta", "10m", "extract")
        .task("publish", "5m", "full", "delta")
        .rule("publish", TriggerRule.NONE_FAILED_MIN_ONE_SUCCESS)
        .deadline("report", "publish", "04:00");
  }

  @Test
  void anUntakenBranchHoldsNothingUp() {
    Story story = branching().tonight("full", "skipped");
    assertThat(story.forecast("01:35").estimate().p50())
        .isBetween(story.at("01:43"), story.at("01:48"));
    assertThat(story.events(Policy.FORECAST, "12:00"))
        .extracting(Event::text)
        .singleElement()
        .asString()
        .startsWith("report has landed, but full was skipped");
    assertThat(
            story
                .before(3, "full", "skipped")
                .before(5, "full", "skipped")
                .before(9, "full", "skipped")
                .events(Policy.FORECAST, "12:00"))
        .isEmpty();
  }

  @Test
  void aSkippedRowWithoutTimesCountsFromWhenItsUpstreamEnded() {
    Story story =
        Story.chain("06:00").edge("extract", "side", "0", "0").edge("side", "publish", "0", "0");
    for (int ago = 21; ago >= 0; ago--) {
      story.row("side", story.cycle(ago), 1, AttemptState.SKIPPED, Trigger.SCHEDULED, NONE, NONE);
    }
    assertThat(story.forecast("01:10").estimate().p50())
        .isBetween(story.at("02:12"), story.at("02:19"));
    assertThat(story.events(Policy.FORECAST, "12:00")).isEmpty();
  }

  @Test
  void aSkippedFinalTaskHasNotLanded() {
    Story story = Story.chain("06:00").tonight("publish", "skipped");
    assertThat(story.forecast("03:00").status()).isEqualTo(Status.AT_RISK);
    assertThat(story.forecast("06:30").status()).isEqualTo(Status.LATE);
    assertThat(story.pages().get(0).text()).contains("publish was skipped");
    assertThat(story.pages().get(0).at()).isLessThan(story.at("05:55"));
  }

  @Test
  void aTaskThatRanOverAFailedAncestorLandsOnlyIfTheDeadlineOptsIn() {
    Story story =
        Story.chain("06:00")
            .rule("publish", TriggerRule.ALL_DONE)
            .tonight("load", "failed 10m")
            .deadline(
                new Deadline(
                    "lenient",
                    List.of("publish"),
                    Timing.Due.at(LocalTime.of(7, 0)),
                    ZoneId.of("UTC"),
                    null,
                    null,
                    Threshold.of(HOUR),
                    true));
    assertThat(story.forecasts("03:00"))
        .extracting(Forecast::status)
        .containsExactly(Status.AT_RISK, Status.LANDED);
    assertThat(story.pages().get(0).culprit().task()).isEqualTo("load");
  }

  @Test
  void oneSuccessIsEnoughForItsRule() {
    Story story = branching().rule("publish", TriggerRule.ONE_SUCCESS).tonight("full", "failed 5m");
    story.row(
        "publish",
        story.cycle(0),
        1,
        AttemptState.SUCCESS,
        Trigger.SCHEDULED,
        story.at("01:41"),
        story.at("01:46"));
    assertThat(story.forecast("01:37").status()).isEqualTo(Status.ON_TRACK);
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void aLandedReportThatIsClearedBeforeDueReopens() {
    Story story =
        Story.chain("06:00").tonight("publish", "success 5m, pause 1h, manual, failed 5m");
    assertThat(story.forecast("03:00").status()).isEqualTo(Status.LANDED);
    assertThat(story.forecast("03:30").status()).isEqualTo(Status.AT_RISK);
    assertThat(story.pages().get(0).at()).isBetween(story.at("03:20"), story.at("05:30"));
  }

  @Test
  void aReportThatIsClearedAfterDueStaysLanded() {
    Story story =
        Story.chain("06:00").tonight("publish", "success 5m, pause 5h, manual, failed 5m");
    assertThat(story.clock(story.forecast("09:00").landed())).isEqualTo("02:15");
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void anUpstreamOutsideTheGraphNeverBlocks() {
    Story story = Story.chain("06:00").edge("vendor_feed", "extract", "0", "0");
    assertThat(story.forecast("00:30").status()).isEqualTo(Status.ON_TRACK);
    assertThat(story.events(Policy.FORECAST, "12:00")).isEmpty();
    assertThat(HistoryCheck.of(story.history()).blindSpots())
        .flatExtracting(BlindSpot::cases)
        .extracting(Text::english)
        .contains("vendor_feed");
  }

  private static Story sensing() {
    return new Story()
        .root("extract", "01:00", "30m")
        .task("wait", "30s", "extract")
        .change("wait", new Schedule.At(1800), 0, true, TriggerRule.ALL_SUCCESS)
        .task("publish", "40m", "wait")
        .deadline("report", "publish", "04:00");
  }

  @Test
  void aSensorPassesTheBlameToWhatItWaitsFor() {
    assertThat(sensing().tonight("extract", "success 170m").pages())
        .isNotEmpty()
        .allSatisfy(page -> assertThat(page.culprit().task()).isEqualTo("extract"));
  }

  @Test
  void aSensorThatWaitsForSomethingOutsideTheGraphIsBlamedAndSaysSo() {
    Event page = sensing().tonight("wait", "running").pages().get(0);
    assertThat(page.culprit().task()).isEqualTo("wait");
    assertThat(page.text()).contains("outside the graph");
  }

  @Test
  void aMappedTaskIsDoneWhenAllItsPartsAre() {
    Story story = Story.chain("06:00").tonight("load", "never");
    story.row(
        new Attempt(
            "load",
            story.cycle(0),
            1,
            "0",
            AttemptState.SUCCESS,
            Trigger.SCHEDULED,
            NONE,
            story.at("01:31"),
            story.at("02:00"),
            NONE));
    story.row(
        new Attempt(
            "load",
            story.cycle(0),
            1,
            "7",
            AttemptState.FAILED,
            Trigger.SCHEDULED,
            NONE,
            story.at("01:31"),
            story.at("01:50"),
            NONE));
    assertThat(story.forecast("02:30").reason()).contains("load failed", "part 7");
  }

  @Test
  void aRunWaitsForItsOwnRunOfYesterday() {
    Story story =
        Story.chain("06:00")
            .edge("load", "load", "-1d", "0")
            .before(1, "load", "failed 10m")
            .tonight("load", "never");
    assertThat(story.forecast("02:00").culprit()).isEqualTo(new RunKey("load", story.cycle(1)));
  }

  @Test
  void anOlderNightStaysOpenUntilALaterOneLands() {
    Story story = Story.chain("06:00").before(1, "load", "failed 10m");
    assertThat(story.forecasts("01:00"))
        .extracting(Forecast::status)
        .containsExactly(Status.LATE, Status.ON_TRACK);
    assertThat(story.forecasts("03:00"))
        .extracting(Forecast::status)
        .containsExactly(Status.LANDED);
  }

  @Test
  void aDependencyLoopIsNeverOnTrackAndIsPrinted() {
    Story story = Story.chain("06:00").edge("publish", "extract", "0", "0");
    assertThat(story.forecast("00:30").status()).isEqualTo(Status.UNKNOWN);
    assertThat(HistoryCheck.of(story.history()).blindSpots().get(0).cases())
        .extracting(Text::english)
        .containsExactly("extract -> load -> publish -> extract");
  }

  @Test
  void aChainFiveThousandDeepIsWalkedToItsRoot() {
    Story story = new Story().nights(6).root("step0", "01:00", "10m");
    for (int i = 1; i < 5000; i++) {
      story.task("step" + i, "1s", "step" + (i - 1));
    }
    story.deadline("report", "step4999", "05:45").tonight("step0", "failed 5m");
    Forecast forecast = story.forecast("01:06");
    assertThat(forecast.path()).hasSize(5000);
    assertThat(forecast.culprit().task()).isEqualTo("step0");
    assertThat(story.told(Event.Type.PAGE, "01:10")).hasSize(1);
  }

  @Test
  void thePartsThatStillWaitCountAtThePaceOfThoseThatRan() {
    Story story = Story.chain("06:00").tonight("load", "never");
    for (int part = 0; part < 30; part++) {
      long start = story.at("01:31") + MINUTE * 15 * part;
      story.row(
          new Attempt(
              "load",
              story.cycle(0),
              1,
              "" + part,
              part < 3 ? AttemptState.SUCCESS : AttemptState.QUEUED,
              Trigger.SCHEDULED,
              story.at("01:31"),
              part < 3 ? start : NONE,
              part < 3 ? start + 15 * MINUTE : NONE,
              NONE));
    }
    assertThat(story.forecast("02:10").estimate().p50())
        .isCloseTo(story.at("09:06"), within(20 * MINUTE));
    assertThat(story.forecast("02:10").status()).isEqualTo(Status.AT_RISK);
  }
}
