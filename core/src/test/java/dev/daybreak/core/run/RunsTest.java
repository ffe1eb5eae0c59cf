package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RunsTest {
  private static final Cycle CYCLE = Cycle.of(LocalDate.of(2026, 1, 5));

  private static Attempt row(int number, AttemptState state, long start, long end, long observed) {
    return new Attempt(
        "load", CYCLE, number, "", state, Trigger.SCHEDULED, NONE, start, end, observed);
  }

  private static Run merged(List<Attempt> rows) {
    Runs runs = new Runs();
    rows.forEach(runs::merge);
    return runs.of("load").get(0);
  }

  @Test
  void rowsMergeInAnyOrderAndAnyNumberOfTimes() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      List<Attempt> rows = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        rows.add(
            row(
                1 + random.nextInt(2),
                List.of(AttemptState.values()).get(random.nextInt(AttemptState.values().length)),
                random.nextInt(5),
                random.nextBoolean() ? NONE : 5 + random.nextInt(5),
                random.nextBoolean() ? NONE : random.nextInt(12)));
      }
      List<Attempt> expected = merged(rows).rows();
      rows.addAll(List.copyOf(rows.subList(0, 3)));
      Collections.shuffle(rows, random);
      assertThat(merged(rows).rows()).isEqualTo(expected);
    }
  }

  @Test
  void theLaterObservationWinsAndThenTheFurtherState() {
    assertThat(
            merged(
                    List.of(
                        row(1, AttemptState.SUCCESS, 1, 5, 6),
                        row(1, AttemptState.FAILED, 1, 5, 9)))
                .current()
                .state())
        .isEqualTo(AttemptState.FAILED);
    assertThat(
            merged(
                    List.of(
                        row(1, AttemptState.SUCCESS, 1, 5, 6),
                        row(1, AttemptState.RUNNING, 1, NONE, 6)))
                .current()
                .state())
        .isEqualTo(AttemptState.SUCCESS);
  }

  @Test
  void aRerunThatRepeatsAnUntouchedTaskClearsNothing() {
    assertThat(
            merged(
                    List.of(
                        row(1, AttemptState.SUCCESS, 1, 5, NONE),
                        row(2, AttemptState.SUCCESS, 1, 5, NONE)))
                .landing(100, any -> true)
                .number())
        .isEqualTo(1);
  }

  @Test
  void asOfAnInstantALaterAttemptDoesNotExistAndALaterEndIsRunning() {
    Timeline timeline =
        new Timeline(
            List.of(
                row(1, AttemptState.FAILED, 10, 20, NONE),
                row(2, AttemptState.SUCCESS, 30, 40, NONE)));
    Runs runs = new Runs();
    timeline.play(0, 15, runs);
    assertThat(runs.of("load").get(0).rows())
        .containsExactly(row(1, AttemptState.RUNNING, 10, NONE, NONE));
  }
}
