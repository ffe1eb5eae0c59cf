package dev.daybreak.web.chart;

import dev.daybreak.core.advice.PoolReport;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import java.time.LocalTime;
import java.util.stream.IntStream;

/** A bar for each hour of the day, as high as the mean number of slots in use. */
public final class PoolChart {
  private static final int TOP = 16;
  private static final int BOTTOM = 120;

  private PoolChart() {}

  public static Chart of(PoolReport pool) {
    Scale x = new Scale(0, 24);
    Chart chart = new Chart(BOTTOM + 20, PagePhrase.POOL_CHART.text());
    for (PoolReport.HourOfUse hour : pool.hours()) {
      int height = (int) Math.max(1, Math.min(1, hour.meanSlots() / pool.size()) * (BOTTOM - TOP));
      chart.add(x.bar("mark", hour.hour() + 0.1, hour.hour() + 0.9, BOTTOM - height, height));
    }
    chart.add(new Chart.Line("limit", "0", "100%", TOP, TOP));
    chart.add(new Chart.Label("strong", "100%", TOP - 4, "end", Text.ofValue(pool.size())));
    IntStream.range(0, 6)
        .forEach(
            i -> chart.add(x.label("", 4 * i, BOTTOM + 15, Text.ofValue(LocalTime.of(4 * i, 0)))));
    return chart;
  }
}
