package dev.daybreak.web.chart;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.RulePhrase;
import dev.daybreak.messages.Text;
import java.math.BigDecimal;
import java.math.MathContext;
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
 * @param span the times that it covers, with their dates
 * @param rows the exact values of each series that is shown
 */
public record SeriesChart(
    @Nullable Chart chart,
    List<Chart.LegendItem> legend,
    Text span,
    List<SeriesRow> rows,
    int found) {
  private static final int MOST_CURVES = 5;

  /** One series in figures. The {@code last} is the time of its last point. */
  public record SeriesRow(Text name, Text last, String latest, String least, String most) {}

  /**
   * The axis runs {@code from} one instant {@code until} another, in milliseconds, wherever the
   * samples are, so that a series that has stopped does not look current.
   */
  public static SeriesChart of(
      List<Curve> all,
      long from,
      long until,
      WallClock clock,
      Text description,
      Function<SeriesKey, String> name) {
    List<Curve> curves =
        all.stream()
            .filter(curve -> !curve.points().isEmpty())
            .sorted(
                Comparator.comparingDouble(
                    curve -> -curve.points().stream().mapToDouble(Point::mean).max().orElse(0)))
            .limit(MOST_CURVES)
            .toList();
    Text span =
        PagePhrase.FROM_TO.text(
            TimeText.dated(clock, from / 1000), TimeText.dated(clock, until / 1000));
    if (curves.isEmpty()) {
      return new SeriesChart(null, List.of(), span, List.of(), 0);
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
    Plot plot = new Plot(new Scale(from / 1000.0, until / 1000.0), y, clock);
    plot.grid(y.numbers(), Text::number);
    List<Chart.LegendItem> legend = new ArrayList<>();
    List<SeriesRow> rows = new ArrayList<>();
    ToDoubleFunction<Point> time = point -> point.at() / 1000.0;
    for (int i = 0; i < curves.size(); i++) {
      for (List<Point> unbroken : splitAtGaps(curves.get(i).points())) {
        if (alone) {
          plot.band(unbroken, time, Point::min, Point::max);
        }
        plot.line("curve" + i, unbroken, time, Point::mean);
      }
      String label = name.apply(curves.get(i).key());
      Text words = label.isEmpty() ? RulePhrase.MEAN.text() : Text.plain(label);
      legend.add(new Chart.LegendItem("line curve" + i, words));
      List<Point> own = curves.get(i).points();
      Point last = own.get(own.size() - 1);
      rows.add(
          new SeriesRow(
              words,
              TimeText.dated(clock, last.at() / 1000),
              exact(last.mean()),
              exact(own.stream().mapToDouble(Point::min).min().orElseThrow()),
              exact(own.stream().mapToDouble(Point::max).max().orElseThrow())));
    }
    if (alone) {
      legend.add(Chart.LegendItem.of("band", PagePhrase.LEAST_TO_MOST));
    }
    return new SeriesChart(plot.draw(description), legend, span, rows, all.size());
  }

  /** With 15 digits, which is all that a sample has and hides the noise of taking a mean. */
  private static String exact(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(15)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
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
