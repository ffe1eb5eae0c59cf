package dev.daybreak.web.chart;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.PathStep;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.PagePhrase;
import java.util.List;
import java.util.stream.LongStream;

/** A critical path's usual, actual and expected times, one row for each run. */
public record PathChart(
    List<PathStep> rows, int steps, Scale scale, Occurrence occurrence, long now) {
  private static final int MOST_ROWS = 60;

  public static PathChart of(List<PathStep> steps, Occurrence occurrence, long now) {
    long least =
        steps.size() <= MOST_ROWS
            ? NONE
            : steps.stream()
                .mapToLong(PathStep::lost)
                .sorted()
                .skip(steps.size() - MOST_ROWS)
                .findFirst()
                .orElseThrow();
    List<PathStep> shown =
        steps.stream().filter(step -> step.lost() >= least).limit(2 * MOST_ROWS).toList();
    // Limit how far back the axis goes, or a run from an earlier day would squeeze the others into
    // a corner.
    long earliest = Math.min(occurrence.due(), steps.get(steps.size() - 1).end()) - DAY;
    Scale scale =
        Scale.ofTimes(
            LongStream.concat(
                    LongStream.of(occurrence.due()),
                    shown.stream()
                        .flatMapToLong(
                            step ->
                                LongStream.of(
                                    step.start(), step.end(), step.usualStart(), step.usualEnd())))
                .filter(time -> time > earliest));
    return new PathChart(shown, steps.size(), scale, occurrence, now);
  }

  public WallClock clock() {
    return occurrence.deadline().clock();
  }

  public Chart axis() {
    Chart chart = new Chart(16, PagePhrase.TIMES.text());
    scale.timeLabels(clock(), 12).forEach(chart::add);
    return chart;
  }

  public boolean isCostly(PathStep step) {
    return step.lost() >= 10 * MINUTE;
  }

  public Chart bars(PathStep step) {
    String tone = isCostly(step) ? " at_risk" : "";
    boolean finished = step.phase() == RunPhase.FINISHED;
    Chart chart =
        new Chart(
            22,
            step.usualStart() == NONE
                ? PagePhrase.NO_USUAL_TIMES.text()
                : PagePhrase.USUAL_TIMES.text(
                    clock().clock(step.usualStart()), clock().clock(step.usualEnd())));
    if (step.usualStart() != NONE) {
      chart.add(scale.bar("usual", (double) step.usualStart(), (double) step.usualEnd(), 2, 4));
    }
    if (step.start() < now || finished) {
      chart.add(
          scale.bar(
              "mark" + tone, (double) step.start(), (double) (finished ? step.end() : now), 8, 11));
    }
    if (!finished) {
      chart.add(
          scale.bar(
              "expected" + tone, (double) Math.max(now, step.start()), (double) step.end(), 8, 11));
    }
    if (scale.contains(now)) {
      chart.add(scale.upright("now", (double) now, 0, 24));
    }
    chart.add(scale.upright("due", (double) occurrence.due(), -2, 24));
    return chart;
  }
}
