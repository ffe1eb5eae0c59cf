package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.Times;
import dev.daybreak.watch.replay.Replay;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What one call covers, and that a deadline which cannot be worked out stops no other. */
class OneCallTest {
  /** Fails whenever it is asked, as a fault in the calendar code would. */
  private static final class BrokenCron implements Schedule.Cron {
    @Override
    public int[] clocks() {
      return new int[] {0};
    }

    @Override
    public int[] clocksOn(long epochDay) {
      throw new IllegalStateException("a fault");
    }

    @Override
    public String text() {
      return "0 0 * * *";
    }
  }

  @Test
  void aDeadlineThatFailsIsUnknownAndCallsOnceWhileTheOthersGoOn() {
    Story story = Story.chain("03:00").tonight("load", "failed 10m");
    History sound = story.history();
    Deadline broken =
        Deadline.of(
            "broken",
            "extract",
            new Timing.Due(List.of(LocalTime.MIDNIGHT), new BrokenCron(), 0, null),
            sound.settings().zone());
    Settings settings =
        Settings.of(sound.settings().zone(), List.of(broken, sound.settings().deadlines().get(0)));
    Replay replay = new Replay(new History(settings, sound.graph(), sound.attempts()));
    List<Event> events = new ArrayList<>();
    PagingState pagingState = PagingState.EMPTY;
    for (String time : List.of("01:00", "01:45", "02:00")) {
      Decision decision =
          Decider.decide(
              replay.at(story.at(time), story.at("00:00")), Policy.FORECAST, pagingState);
      pagingState = decision.pagingState();
      events.addAll(decision.events());
    }

    assertThat(events)
        .filteredOn(event -> event.type() == Event.Type.PAGE)
        .extracting(Event::deadlines)
        .containsExactly(List.of("broken"), List.of("report"));
    assertThat(events.get(0).text())
        .contains("broken cannot be watched", "its log has the details");
    assertThat(replay.at(story.at("02:00"), NONE).forecasts(Policy.FORECAST, List.of()))
        .extracting(Forecast::status)
        .containsExactly(Status.AT_RISK, Status.UNKNOWN);
  }

  @Test
  void aPageForSeveralCausesNamesEach() {
    Story story =
        new Story()
            .root("orders", "01:00", "30m")
            .root("stock", "01:00", "30m")
            .task("publish", "5m", "orders", "stock")
            .deadline("report", "publish", "02:00")
            .tonight("orders", "failed 10m")
            .tonight("stock", "failed 10m");

    assertThat(story.pages())
        .singleElement()
        .satisfies(
            page ->
                assertThat(page.text()).contains("Cause: orders failed", "Cause: stock failed"));
  }

  @Test
  void aFileThatIsPastDueDoesNotCallAgainWhenItPassesItsUsualTime() {
    Story story = new Story().deadline("report", "feed", "03:45");
    for (int ago = 1; ago <= 30; ago++) {
      long arrived =
          story.at("03:30") - ago * Times.DAY + (ago % 5 == 0 ? Times.HOUR : 0) + ago * 20L;
      story.row(
          "feed",
          story.cycle(ago),
          1,
          AttemptState.SUCCESS,
          Trigger.SCHEDULED,
          Times.NONE,
          arrived);
    }
    assertThat(story.pages()).hasSize(1);
  }
}
