package dev.daybreak.web.chart;

import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Builds a chart of values over time. Times are seconds. */
final class Plot {
  private static final int HEIGHT = 170;

  private final Scale x;
  private final Scale y;
  private final WallClock clock;
  private final List<Chart.Shape> back = new ArrayList<>();
  private final List<Chart.Shape> front = new ArrayList<>();

  Plot(Scale x, Scale y, WallClock clock) {
    this.x = x;
    this.y = y;
    this.clock = clock;
  }

  private double height(double value) {
    return Math.round((1 - y.share(value)) * HEIGHT * 10) / 10.0;
  }

  private Chart.Line across(String style, double value) {
    return new Chart.Line(style, "0", "100%", height(value), height(value));
  }

  void grid(DoubleStream values, DoubleFunction<Object> label) {
    values.forEach(
        value -> {
          back.add(across("grid", value));
          front.add(
              new Chart.Label(
                  "", "0", height(value) - 3, "start", Text.ofValue(label.apply(value))));
        });
  }

  void limit(double value, Text label) {
    front.add(across("limit", value));
    front.add(new Chart.Label("strong", "100%", height(value) - 4, "end", label));
  }

  private <T> String points(List<T> items, ToDoubleFunction<T> time, ToDoubleFunction<T> value) {
    return items.stream()
        .map(
            item ->
                Math.round(x.share(time.applyAsDouble(item)) * 1000)
                    + ","
                    + height(value.applyAsDouble(item)))
        .collect(Collectors.joining(" "));
  }

  <T> void line(String style, List<T> items, ToDoubleFunction<T> time, ToDoubleFunction<T> value) {
    back.add(new Chart.Polyline("line " + style, false, points(items, time, value), HEIGHT));
    if (items.size() == 1) {
      dot(style, time.applyAsDouble(items.get(0)), value.applyAsDouble(items.get(0)), Text.EMPTY);
    }
  }

  <T> void band(
      List<T> items, ToDoubleFunction<T> time, ToDoubleFunction<T> low, ToDoubleFunction<T> high) {
    List<T> reversed = new ArrayList<>(items);
    Collections.reverse(reversed);
    back.add(
        new Chart.Polyline(
            "band", true, points(items, time, high) + " " + points(reversed, time, low), HEIGHT));
  }

  void dot(String style, double time, double value, Text title) {
    front.add(new Chart.Dot("mark " + style, x.at(time), height(value), 3.5, title));
  }

  Chart draw(Text description) {
    Chart chart = new Chart(HEIGHT + 20, description);
    back.forEach(chart::add);
    front.forEach(chart::add);
    x.timeLabels(clock, HEIGHT + 15).forEach(chart::add);
    return chart;
  }
}
