package dev.daybreak.web.chart;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.RulePhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The means of the few highest series. A single series also shows its range.
 *
 * @param chart null if there are no samples
 */
public record SeriesChart(
    @Nullable Chart chart, List<Chart.LegendItem> legend, int shown, int found) {
  private static final int MOST_CURVES = 5;

  public static SeriesChart of(
      List<Curve> all, WallClock clock, Text description, Function<SeriesKey, String> name) {
    List<Curve> curves =
        all.stream()
            .sorted(
                Comparator.comparingDouble(
                    curve -> -curve.points().stream().mapToDouble(Point::mean).max().orElse(0)))
            .limit(MOST_CURVES)
            .toList();
    if (curves.isEmpty()) {
      return new SeriesChart(null, List.of(), 0, 0);
    }
    boolean alone = curves.size() == 1;
    List<Point> points = curves.stream().flatMap(curve -> curve.points().stream()).toList();
    Scale y =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(0),
                points.stream()
                    .flatMapToDouble(
                        point ->
                            alone
                                ? DoubleStream.of(point.min(), point.max())
                                : DoubleStream.of(point.mean()))));
    Plot plot =
        new Plot(Scale.ofTimes(points.stream().mapToLong(point -> point.at() / 1000)), y, clock);
    plot.grid(y.numbers(), Text::number);
    List<Chart.LegendItem> legend = new ArrayList<>();
    ToDoubleFunction<Point> time = point -> point.at() / 1000.0;
    for (int i = 0; i < curves.size(); i++) {
      for (List<Point> unbroken : splitAtGaps(curves.get(i).points())) {
        if (alone) {
          plot.band(unbroken, time, Point::min, Point::max);
        }
        plot.line("curve" + i, unbroken, time, Point::mean);
      }
      String label = name.apply(curves.get(i).key());
      legend.add(
          new Chart.LegendItem(
              "line curve" + i, label.isEmpty() ? RulePhrase.MEAN.text() : Text.plain(label)));
    }
    if (alone) {
      legend.add(Chart.LegendItem.of("band", PagePhrase.LEAST_TO_MOST));
    }
    return new SeriesChart(plot.draw(description), legend, curves.size(), all.size());
  }

  /** A gap in the data must be a gap in the line. */
  private static List<List<Point>> splitAtGaps(List<Point> points) {
    double usual =
        points.size() < 2
            ? 0
            : Quantiles.median(
                IntStream.range(1, points.size())
                    .mapToDouble(i -> (double) (points.get(i).at() - points.get(i - 1).at()))
                    .toArray());
    List<List<Point>> parts = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      if (i == 0 || points.get(i).at() - points.get(i - 1).at() > 4 * usual) {
        parts.add(new ArrayList<>());
      }
      parts.get(parts.size() - 1).add(points.get(i));
    }
    return parts;
  }
}
