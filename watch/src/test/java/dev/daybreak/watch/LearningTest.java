package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What history teaches, and what it must not. */
class LearningTest {
  private static void expectLanding(Story story, String time) {
    assertThat(story.forecast("00:30").estimate().p50())
        .isCloseTo(story.at(time), within(4 * MINUTE));
  }

  @Test
  void oneOutlierDoesNotMoveTheForecast() {
    expectLanding(Story.chain("06:00").before(4, "load", "success 3h"), "02:15");
  }

  @Test
  void aLastingChangeIsFollowedAfterTwoNightsAndNeedsNoNotice() {
    Story story =
        Story.chain("06:00")
            .before(2, "load", "success 100m")
            .before(1, "load", "success 101m")
            .tonight("load", "success 100m");
    expectLanding(story, "03:15");
    assertThat(story.notices()).isEmpty();
  }

  @Test
  void excludedDatesAndManualRunsNeverTrain() {
    expectLanding(
        Story.chain("06:00")
            .before(2, "load", "success 100m")
            .before(1, "load", "success 100m")
            .exclude(1, 2),
        "02:15");
    expectLanding(
        Story.chain("06:00")
            .before(2, "load", "manual, success 100m")
            .before(1, "load", "manual, success 100m"),
        "02:15");
  }

  @Test
  void aRunPastItsUsualDurationIsNotAboutToEnd() {
    Story story = Story.chain("09:00").tonight("load", "running");
    assertThat(story.forecast("03:30").estimate().p50()).isGreaterThan(story.at("03:55"));
    assertThat(story.forecast("03:30").culprit().task()).isEqualTo("load");
  }

  @Test
  void littleHistoryWidensTheBand() {
    Estimate thin = Story.chain("06:00").nights(2).forecast("00:30").estimate();
    Estimate full = Story.chain("06:00").forecast("00:30").estimate();
    assertThat(thin.p90() - thin.p10()).isGreaterThan(2 * (full.p90() - full.p10()));
  }

  @Test
  void aHeavyNightIsSeenInItsFirstRunsAndBlamesNoTask() {
    Story story = new Story().nights(30);
    String[] inputs = IntStream.range(0, 10).mapToObj(i -> "load" + i).toArray(String[]::new);
    for (int i = 0; i < inputs.length; i++) {
      story.root("extract" + i, "01:00", "20m").task(inputs[i], "60m", "extract" + i);
      for (int ago : new int[] {0, 9, 20}) {
        story.before(ago, "extract" + i, "success 26m").before(ago, inputs[i], "success 78m");
      }
    }
    Forecast forecast =
        story
            .task("publish", "1m", inputs)
            .deadline("report", "publish", "02:35")
            .forecast("01:30");
    assertThat(forecast.estimate().p50()).isCloseTo(story.at("02:45"), within(6 * MINUTE));
    assertThat(forecast.culprit()).isNull();
    assertThat(forecast.reason()).startsWith("general load");
  }

  @Test
  void aRunALittleOverItsUsualIsNotTakenForAPastFailure() {
    Story story =
        Story.chain("02:25")
            .nights(9)
            .before(5, "load", "failed 30m, pause 4h, manual, success 40m")
            .before(6, "load", "failed 35m")
            .tonight("load", "success 45m");
    assertThat(story.forecast("02:13").estimate().p50()).isLessThan(story.at("03:00"));
    assertThat(story.pages()).isEmpty();
  }

  @Test
  void runsThatCaughtUpDoNotMoveDueByDays() {
    Story story =
        new Story()
            .nights(0)
            .root("publish", "01:00", "10m")
            .deadline("report", "publish", "06:00")
            .tonight("publish", "failed 5m");
    for (int ago = 5; ago >= 1; ago--) {
      long start = story.at("01:10") - DAY - ago * MINUTE;
      story.row(
          "publish",
          story.cycle(ago),
          1,
          AttemptState.SUCCESS,
          Trigger.SCHEDULED,
          start,
          start + 30);
    }
    assertThat(story.forecast("02:00").culprit()).isEqualTo(new RunKey("publish", story.cycle(0)));
  }
}
