package dev.daybreak.web.chart;

import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * An SVG chart as a list of shapes, drawn in order. Horizontal positions are percentages, so that
 * it fits any screen without stretching its text.
 */
public record Chart(int height, Text description, List<Shape> shapes) {

  /** Its {@code style} is classes of the style sheet. */
  public sealed interface Shape {
    String style();
  }

  public record Bar(String style, String x, String width, int y, int height) implements Shape {}

  public record Line(String style, String x1, String x2, double y1, double y2) implements Shape {}

  public record Dot(String style, String x, double y, double radius, Text title) implements Shape {}

  public record Label(String style, String x, double y, String anchor, Text words)
      implements Shape {}

  /** Its points run from 0 to 1000 across, and are stretched to the chart's width. */
  public record Polyline(String style, boolean filled, String points, int height)
      implements Shape {}

  /** One item of a legend. */
  public record LegendItem(String style, Text words) {
    public static LegendItem of(String style, Phrase words) {
      return new LegendItem(style, words.text());
    }

    public boolean isLine() {
      return style.matches("line.*|due|now|limit");
    }
  }

  public Chart(int height, Text description) {
    this(height, description, new ArrayList<>());
  }

  public void add(Shape shape) {
    shapes.add(shape);
  }
}
