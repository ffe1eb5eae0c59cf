package dev.daybreak.web.chart;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import java.time.LocalDate;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Places values between two ends of an axis, and chooses round values to label. */
public record Scale(double from, double to) {
  private static final long[] TIME_STEPS = {
    1,
    5,
    15,
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    30 * MINUTE,
    HOUR,
    2 * HOUR,
    3 * HOUR,
    6 * HOUR,
    12 * HOUR,
    DAY,
    2 * DAY,
    7 * DAY,
    14 * DAY,
    28 * DAY,
    91 * DAY,
    364 * DAY
  };
  private static final int MOST_TICKS = 6;

  /** A scale that covers the values, with a small margin at both ends. */
  static Scale around(DoubleStream values) {
    DoubleSummaryStatistics all = values.summaryStatistics();
    double room =
        all.getMax() > all.getMin()
            ? (all.getMax() - all.getMin()) * 0.04
            : Math.max(1, Math.min(600, Math.abs(all.getMax()) * 0.1));
    return new Scale(all.getMin() - room, all.getMax() + room);
  }

  static Scale ofTimes(LongStream times) {
    return around(times.filter(time -> time != NONE).asDoubleStream());
  }

  double share(double value) {
    return Math.max(0, Math.min(1, (value - from) / (to - from)));
  }

  boolean contains(long value) {
    return value > from && value < to;
  }

  String at(double value) {
    return percent(share(value));
  }

  private static String percent(double share) {
    return Math.round(share * 10_000) / 100.0 + "%";
  }

  /** A bar with a minimum width, so that a very short one is still visible. */
  Chart.Bar bar(String style, double start, double end, int top, int height) {
    return new Chart.Bar(
        style, at(start), percent(Math.max(0.004, share(end) - share(start))), top, height);
  }

  Chart.Line upright(String style, double value, int top, int bottom) {
    return new Chart.Line(style, at(value), at(value), top, bottom);
  }

  /**
   * A label near an end of the axis is aligned inward. A styled label is longer, so it gets a wider
   * margin.
   */
  Chart.Label label(String style, double value, int baseline, Text words) {
    double edge = style.isEmpty() ? 0.02 : 0.08;
    return new Chart.Label(
        style,
        at(value),
        baseline,
        share(value) < edge ? "start" : share(value) > 1 - edge ? "end" : "middle",
        words);
  }

  long timeStep() {
    return LongStream.of(TIME_STEPS)
        .filter(step -> (to - from) / step <= MOST_TICKS)
        .findFirst()
        .orElse(Math.round(to - from));
  }

  /** Round times on a wall clock. */
  LongStream times(WallClock clock) {
    long step = timeStep();
    return LongStream.iterate(
            Math.floorDiv(clock.wall((long) from), step) * step + step,
            wall -> clock.instant(wall) <= to,
            wall -> wall + step)
        .map(clock::instant);
  }

  Stream<Chart.Label> timeLabels(WallClock clock, int baseline) {
    return times(clock)
        .mapToObj(
            time ->
                label(
                    "",
                    (double) time,
                    baseline,
                    Text.plain(
                        timeStep() >= DAY
                            ? LocalDate.ofEpochDay(clock.day(time)).toString().substring(5)
                            : clock.clock(time))));
  }

  DoubleStream multiples(double step) {
    return LongStream.rangeClosed((long) Math.ceil(from / step), (long) Math.floor(to / step))
        .limit(2 * MOST_TICKS)
        .mapToDouble(count -> count * step);
  }

  /** Round numbers. */
  DoubleStream numbers() {
    double unit = Math.pow(10, Math.floor(Math.log10((to - from) / MOST_TICKS)));
    return multiples(
        DoubleStream.of(1, 2, 5)
            .map(times -> times * unit)
            .filter(step -> (to - from) / step <= MOST_TICKS)
            .findFirst()
            .orElse(10 * unit));
  }
}
