package dev.daybreak.web.chart;

import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.scorecard.TradeOff;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * A dot for each setting: needless pages across, and the share warned in time upward, on the later
 * half of a backtest.
 */
public final class TradeOffChart {
  private static final int HEIGHT = 200;

  private TradeOffChart() {}

  public static Chart of(TradeOff trade) {
    Scale x =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(0, 5),
                trade.choices().stream().mapToDouble(one -> one.later().needless() * 1.1)));
    Scale y = new Scale(-0.04, 1.12);
    DoubleUnaryOperator height = share -> Math.round((1 - y.share(share)) * HEIGHT);
    Chart chart = new Chart(HEIGHT + 20, PagePhrase.TRADE_CHART.text());
    y.multiples(0.25)
        .forEach(
            share -> {
              chart.add(
                  new Chart.Line(
                      "grid",
                      "0",
                      "100%",
                      height.applyAsDouble(share),
                      height.applyAsDouble(share)));
              chart.add(
                  new Chart.Label(
                      "",
                      "0",
                      height.applyAsDouble(share) - 3,
                      "start",
                      Text.plain(Math.round(100 * share) + "%")));
            });
    x.numbers()
        .forEach(
            count -> chart.add(x.label("", count, HEIGHT + 15, Text.plain(Text.number(count)))));
    for (TradeOff.Choice choice : trade.choices()) {
      List<Text> cells = trade.cells(choice);
      Text note = cells.get(cells.size() - 1);
      double top = height.applyAsDouble(choice.later().warnedShare());
      chart.add(
          new Chart.Dot(
              "mark",
              x.at(choice.later().needless()),
              top,
              note.isEmpty() ? 3.5 : 6,
              Text.plain("likely " + choice.likely() + ", warning " + trade.warningText(choice))));
      chart.add(
          x.label(
              "strong",
              choice.later().needless(),
              (int) top + (choice.equals(trade.recommended()) ? -10 : 18),
              note));
    }
    return chart;
  }
}
