package dev.daybreak.watch.rules;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Backtest;
import dev.daybreak.watch.replay.Replay;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Checks five rules on random pipelines whose truth is known: green needs evidence; a run lands
 * only what it was fired for; nothing that has landed or did not exist wakes anyone; the same rows
 * give the same decisions; and learning never changes a promise. {@code -Dpipelines=N} and {@code
 * -Dfirst.seed=N} choose the seeds.
 */
class RulesTest {
  private static final long FIRST_SEED = Long.getLong("first.seed", 1);
  private static final long PIPELINES = Long.getLong("pipelines", 150);

  @Test
  void theRulesHoldOnRandomPipelines() {
    List<String> failures =
        LongStream.range(FIRST_SEED, FIRST_SEED + PIPELINES)
            .parallel()
            .mapToObj(RulesTest::failureOf)
            .flatMap(Optional::stream)
            .toList();

    assertThat(failures.size())
        .withFailMessage(
            "%d of %d pipelines broke a rule:%n%s",
            failures.size(),
            PIPELINES,
            failures.stream().limit(40).collect(Collectors.joining("\n")))
        .isZero();
  }

  @Test
  void anHourlyJobIsWatchedThroughTheHourThatSummerTimeRepeats() {
    assertThat(failureOf(476)).isEmpty();
  }

  private static Optional<String> failureOf(long seed) {
    RandomPipeline pipeline = new RandomPipeline(seed);
    try {
      History history = pipeline.history(pipeline.rows);
      Backtest.BacktestResult result =
          new Backtest(history, pipeline.timetable.checked, share -> {}).run();
      checkOutcomes(pipeline, history);
      checkStatuses(pipeline, history);
      checkPages(pipeline, history, result.logs().get(Policy.FORECAST).events());
      checkSameDecisions(pipeline, history, new Random(seed));
      return Optional.empty();
    } catch (AssertionError | RuntimeException e) {
      return Optional.of(
          "seed "
              + seed
              + " ("
              + pipeline
              + "): "
              + (e instanceof AssertionError
                  ? e.getMessage().strip().lines().limit(3).collect(Collectors.joining(" "))
                  : e + " at " + e.getStackTrace()[0]));
    }
  }

  private static long from(RandomPipeline pipeline) {
    return pipeline.timetable.checked.atStartOfDay(pipeline.timetable.zone).toEpochSecond();
  }

  private static long until(RandomPipeline pipeline) {
    return pipeline
        .timetable
        .last
        .plusDays(1)
        .atStartOfDay(pipeline.timetable.zone)
        .toEpochSecond();
  }

  private static List<RandomPipeline.Truth> checked(RandomPipeline pipeline) {
    return pipeline.truths.stream()
        .filter(truth -> truth.fires() >= from(pipeline) && truth.due() < until(pipeline))
        .toList();
  }

  /**
   * Just before and after everything that matters, and at every row's end while a cycle is late.
   */
  private static long[] moments(RandomPipeline pipeline) {
    return checked(pipeline).stream()
        .flatMapToLong(
            truth ->
                LongStream.concat(
                    LongStream.of(
                        truth.fires() - 1,
                        truth.fires() + 90,
                        truth.landed() - 1,
                        truth.landed(),
                        truth.due() - 1,
                        truth.due(),
                        truth.due() + 13 * HOUR),
                    pipeline.rows.stream()
                        .mapToLong(Attempt::end)
                        .filter(
                            end ->
                                end > truth.fires()
                                    && end < Math.min(truth.landed(), truth.due() + HOUR))))
        .filter(time -> time >= from(pipeline) && time < until(pipeline))
        .sorted()
        .distinct()
        .toArray();
  }

  private static void checkStatuses(RandomPipeline pipeline, History history) {
    Replay replay = new Replay(history);
    Deadline deadline = history.settings().deadlines().get(0);
    for (long now : moments(pipeline)) {
      Situation situation = replay.at(now, NONE);
      List<Forecast> forecasts = situation.forecasts(Policy.FORECAST, List.of());
      String at = "at " + deadline.clock().iso(now) + " ";
      assertThat(forecasts).withFailMessage(at + "the deadline is not listed").isNotEmpty();
      for (Forecast forecast : forecasts) {
        checkStatus(
            pipeline,
            forecast,
            at
                + "the occurrence due "
                + deadline.clock().iso(forecast.occurrence().due())
                + " is "
                + forecast.status()
                + " ("
                + forecast.reason().replace("%", "")
                + ")");
      }
      RandomPipeline.Truth last =
          checked(pipeline).stream()
              .filter(truth -> truth.due() <= now)
              .reduce((earlier, later) -> later)
              .orElse(null);
      if (last != null
          && last.landed() > now
          && pipeline.truths.stream()
              .noneMatch(later -> later.due() > last.due() && later.landed() <= now)) {
        Status shown = situation.status(situation.representativeOccurrence(deadline));
        assertThat(shown)
            .withFailMessage(at + "a late report is shown as " + shown)
            .isEqualTo(Status.LATE);
      }
    }
  }

  private static void checkStatus(RandomPipeline pipeline, Forecast forecast, String what) {
    long now = forecast.at();
    RandomPipeline.Truth truth =
        pipeline.truths.stream()
            .filter(one -> one.due() == forecast.occurrence().due())
            .findFirst()
            .orElse(null);
    if (truth == null || truth.fires() < from(pipeline)) {
      assertThat(
              truth != null
                  || forecast.occurrence().due() > now
                  || forecast.occurrence().due() < from(pipeline))
          .withFailMessage(what + ", but there is no such occurrence")
          .isTrue();
      return;
    }
    assertThat(forecast.landed())
        .withFailMessage(
            what
                + ", but it lands at "
                + (truth.landed() == Long.MAX_VALUE
                    ? "no time"
                    : forecast.occurrence().deadline().clock().iso(truth.landed())))
        .isEqualTo(truth.landed() <= now ? truth.landed() : NONE);
    if (truth.stopped() != null && now >= truth.stopped().from() && now < truth.stopped().until()) {
      assertThat(forecast.status())
          .withFailMessage(what + ", but a run needs a person")
          .isIn(Status.AT_RISK, Status.LATE);
    }
  }

  private static void checkOutcomes(RandomPipeline pipeline, History history) {
    Replay.Recording recording = new Replay.Recording(history);
    OccurrenceFinder finder = recording.whole();
    long end = recording.timeline().lastTime();
    List<String> wrong =
        pipeline.wrongIn(
            finder.between(NONE, end).stream()
                .collect(Collectors.toMap(Occurrence::due, finder.landings()::of)),
            end);
    assertThat(wrong)
        .withFailMessage(
            "%d outcomes are wrong: %s", wrong.size(), wrong.stream().findFirst().orElse(""))
        .isEmpty();
  }

  private static void checkPages(RandomPipeline pipeline, History history, List<Event> events) {
    List<Event> calls =
        events.stream()
            .filter(
                event ->
                    (event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED)
                        && event.at() < until(pipeline))
            .toList();
    WallClock clock = history.settings().clock();
    for (Event call : calls) {
      for (Occurrence.Key key : call.occurrences()) {
        assertThat(
                pipeline.truths.stream()
                    .anyMatch(
                        truth ->
                            truth.due() == key.due() && truth.late() && call.at() < truth.landed()))
            .withFailMessage("a needless page at %s: %s", clock.iso(call.at()), call.text())
            .isTrue();
      }
    }
    for (RandomPipeline.Truth truth : checked(pipeline)) {
      assertThat(
              !truth.late()
                  || calls.stream()
                      .anyMatch(
                          call ->
                              call.at() <= truth.due()
                                  && (pipeline.spell == RandomPipeline.Spell.NONE
                                      ? call.type() == Event.Type.PAGE
                                          && call.occurrences().get(0).due() == truth.due()
                                      : call.occurrences().stream()
                                              .anyMatch(key -> key.due() == truth.due())
                                          || (call.type() == Event.Type.PAGE
                                              && call.at() >= truth.due() - 12 * HOUR))))
          .withFailMessage("no page by the due at %s", clock.iso(truth.due()))
          .isTrue();
    }
  }

  /**
   * A server that gets its rows late, twice and out of order must show what one does that was
   * started at that moment on the whole history.
   */
  private static void checkSameDecisions(RandomPipeline pipeline, History history, Random random) {
    List<Attempt> rows = new ArrayList<>(pipeline.rows);
    pipeline.rows.stream()
        .filter(row -> random.nextInt(3) == 0)
        .forEach(
            row ->
                rows.add(
                    row.start() == NONE || random.nextBoolean()
                        ? row
                        : row.with(AttemptState.RUNNING, row.start(), NONE, NONE)));
    Collections.shuffle(rows, random);
    long[] moments = moments(pipeline);
    if (moments.length == 0) {
      return;
    }
    int first = random.nextInt(moments.length);
    Replay whole = new Replay(history);
    long fitted = whole.fitTime(moments[first]);
    Map<Boolean, List<Attempt>> sentLate =
        rows.stream().collect(Collectors.partitioningBy(row -> pipeline.knownFrom(row) > fitted));
    Replay live =
        new Replay(
            new Replay.Recording(pipeline.history(sentLate.get(false))),
            new Replay.Recording(history)::facts);
    Deque<Attempt> unsent = new ArrayDeque<>(sentLate.get(true));
    for (int i = first;
        i < moments.length && i < first + 6 && whole.fitTime(moments[i]) == fitted;
        i++) {
      long now = moments[i];
      // Each batch is decided on before the next arrives.
      List<Attempt> due = unsent.stream().filter(row -> pipeline.knownFrom(row) <= now).toList();
      unsent.removeIf(row -> pipeline.knownFrom(row) <= now);
      for (int from = 0; from < due.size(); from += 7) {
        live.at(now, NONE);
        live.add(due.subList(from, Math.min(due.size(), from + 7)));
      }
      Situation restarted = new Replay(history).at(now, NONE);
      Situation running = live.at(now, NONE);
      assertThat(running.forecasts(Policy.FORECAST, List.of()))
          .withFailMessage(
              "at %s a restart changes the forecast", history.settings().clock().iso(now))
          .isEqualTo(restarted.forecasts(Policy.FORECAST, List.of()));
      assertThat(Decider.decide(running, Policy.FORECAST, PagingState.EMPTY))
          .withFailMessage(
              "at %s a restart changes the decision", history.settings().clock().iso(now))
          .isEqualTo(Decider.decide(restarted, Policy.FORECAST, PagingState.EMPTY));
    }
  }
}
