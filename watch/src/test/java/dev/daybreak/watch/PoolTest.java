package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.simulation.PlantedWarehouse;
import dev.daybreak.watch.backtest.Backtest;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolTest {
  /**
   * A backfill of a task that usually takes two hours holds the only slot from 01:20, while load
   * would start at 01:30.
   */
  private static Story blocked(Story story, String until) {
    story.root("archive", "12:00", "2h").pool("etl", 1, "load", "archive").tonight("load", "never");
    return story.row(
        "archive",
        story.cycle(9),
        2,
        until.isEmpty() ? AttemptState.RUNNING : AttemptState.SUCCESS,
        Trigger.BACKFILL,
        story.at("01:20"),
        until.isEmpty() ? NONE : story.at(until));
  }

  @Test
  void aRunWillWaitForTheBackfillThatHoldsItsSlot() {
    Story story = blocked(Story.chain("03:00"), "03:20");
    for (String time : List.of("01:25", "01:31", "02:30")) {
      Forecast forecast = story.forecast(time);
      assertThat(forecast.status()).isEqualTo(Status.AT_RISK);
      assertThat(forecast.estimate().p50()).isCloseTo(story.at("04:05"), within(8 * MINUTE));
      assertThat(forecast.reason())
          .contains("pool etl has 1 of its 1 slots in use (1 by a backfill of archive)");
    }
    assertThat(story.pages().get(0).at()).isLessThanOrEqualTo(story.at("01:45"));
  }

  @Test
  void aWaitThatEndsInTimeCallsNobody() {
    assertThat(blocked(Story.chain("06:00"), "").events(Policy.FORECAST, "03:15")).isEmpty();
  }

  @Test
  void anOccupantThatNeverEndsStillCallsBeforeDue() {
    Story story = blocked(Story.chain("06:00"), "");
    assertThat(story.pages().get(0).at()).isLessThanOrEqualTo(story.at("05:15"));
  }

  @Test
  void twoDeadlinesBehindOnePoolMakeOneCall() {
    Story story =
        Story.chain("03:00")
            .root("other", "01:50", "20m")
            .deadline("second", "other", "03:10")
            .tonight("other", "never");
    blocked(story, "").pool("etl", 1, "other");
    assertThat(story.told(Event.Type.PAGE, "03:15")).hasSize(1);
    assertThat(
            story.told(Event.Type.JOINED, "03:15").size() + story.pages().get(0).deadlines().size())
        .isEqualTo(2);
  }

  @Test
  void aBackfillOfManyShortRunsIsExpectedToLastAsLongAsEarlierOnes() {
    Story story =
        Story.chain("03:00")
            .root("archive", "12:00", "10m")
            .pool("etl", 1, "load", "archive")
            .tonight("load", "never");
    for (int ago : List.of(0, 3, 6, 9)) {
      for (int step = 0; step < 12; step++) {
        long start = story.at(ago == 0 ? "01:20" : "15:00") - ago * DAY + step * (10 * MINUTE);
        story.row(
            "archive",
            story.cycle(10 + step),
            2 + ago,
            AttemptState.SUCCESS,
            Trigger.BACKFILL,
            start,
            start + 10 * MINUTE);
      }
    }
    assertThat(story.forecast("01:45").estimate().p50())
        .isCloseTo(story.at("04:05"), within(8 * MINUTE));
  }

  @Test
  void aRowThatWasLeftRunningDaysAgoHoldsNoSlot() {
    Story story =
        Story.chain("03:00")
            .root("archive", "12:00", "2h")
            .pool("etl", 1, "load", "archive")
            .before(3, "archive", "running");
    assertThat(story.forecast("01:25").status()).isEqualTo(Status.ON_TRACK);
  }

  @Test
  void knowingThePoolLowersTheError() {
    double with = 0;
    double without = 0;
    for (int seed = 1; seed <= 3; seed++) {
      PlantedWarehouse warehouse =
          new PlantedWarehouse(seed, PlantedWarehouse.PlantedCause.BACKFILL);
      with += error(warehouse.history(true)) / 3;
      without += error(warehouse.history(false)) / 3;
    }
    assertThat(with).isLessThan(0.75 * without);
  }

  private static double error(History history) {
    return new Backtest(history, null, share -> {})
        .run()
        .scorecards()
        .get(Policy.FORECAST)
        .errorMinutes();
  }

  @Test
  void aBackfillThatHasBlockedThePoolForOverADayStillCounts() {
    Story story =
        Story.chain("03:00")
            .pool("etl", 1, "load")
            .tonight("load", "never")
            .before(1, "load", "never");
    story.row(
        "load",
        story.cycle(9),
        2,
        AttemptState.RUNNING,
        Trigger.BACKFILL,
        story.at("23:00") - 2 * DAY,
        NONE);
    assertThat(story.forecast("01:25").status()).isEqualTo(Status.AT_RISK);
  }

  /**
   * Four half-hour jobs are queued ahead of load, which so starts at 03:20 and lands the report at
   * 04:05.
   */
  @Test
  void aReplayShowsRunsAsQueuedUntilTheyStart() {
    Story story = Story.chain("03:30").tonight("load", "pause 110m, success 40m");
    for (int i = 0; i < 4; i++) {
      long start = story.at("01:20") + i * (30 * MINUTE);
      story
          .root("job" + i, "12:00", "30m")
          .pool("etl", 1, "load", "job" + i)
          .row(
              new Attempt(
                  "job" + i,
                  story.cycle(9),
                  1,
                  "",
                  AttemptState.SUCCESS,
                  Trigger.BACKFILL,
                  story.at("01:19"),
                  start,
                  start + 30 * MINUTE,
                  NONE));
    }
    assertThat(story.forecast("01:25").estimate().p50())
        .isCloseTo(story.at("04:05"), within(8 * MINUTE));
  }

  @Test
  void aRetryThatBearsTheFirstAttemptsQueueTimeDoesNotHideTheFailure() {
    Story story = Story.chain("03:00").tonight("load", "failed 10m");
    story.row(
        new Attempt(
            "load",
            story.cycle(0),
            2,
            "",
            AttemptState.SUCCESS,
            Trigger.MANUAL,
            story.at("01:30"),
            story.at("04:00"),
            story.at("04:40"),
            NONE));
    assertThat(story.forecast("01:45").reason()).contains("load failed");
  }
}
