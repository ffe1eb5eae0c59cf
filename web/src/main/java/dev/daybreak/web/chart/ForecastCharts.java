package dev.daybreak.web.chart;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.store.RecordedForecast;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The charts of a deadline's forecasts and landings. */
public final class ForecastCharts {
  private ForecastCharts() {}

  /**
   * The estimate to show. It is null when the data is stale or the occurrence waits for an
   * approval, because it would mislead.
   */
  public static @Nullable Estimate shownEstimate(Forecast forecast) {
    return forecast.status() == Status.UNKNOWN || forecast.status() == Status.HELD
        ? null
        : forecast.estimate();
  }

  /**
   * One axis for some forecasts. It ends soon after due, since a long tail would squeeze everything
   * else.
   */
  public static Scale scale(List<Forecast> forecasts) {
    return Scale.ofTimes(
        forecasts.stream()
            .flatMapToLong(
                one -> {
                  long due = one.occurrence().due();
                  Estimate estimate = one.estimate();
                  return LongStream.of(
                      due + 15 * MINUTE,
                      Math.max(due - 6 * HOUR, Math.min(one.at(), due - 30 * MINUTE)),
                      estimate == null ? NONE : estimate.p50(),
                      estimate == null
                          ? NONE
                          : Math.min(estimate.p90(), Math.max(due, estimate.p50()) + HOUR));
                }));
  }

  /**
   * A forecast's range against its due time. The deadline's time zone is shown if it differs from
   * the page's.
   */
  public static Chart band(Forecast forecast, Scale scale, ZoneId pageZone) {
    Estimate estimate = shownEstimate(forecast);
    WallClock clock = forecast.occurrence().deadline().clock();
    long due = forecast.occurrence().due();
    Chart chart = new Chart(36, PagePhrase.BAND_DESCRIPTION.text());
    chart.add(scale.bar("track", scale.from(), scale.to(), 18, 12));
    if (estimate != null) {
      if (estimate.p10() != NONE && forecast.status() != Status.LANDED) {
        chart.add(scale.bar("band", (double) estimate.p10(), (double) estimate.p90(), 18, 12));
      }
      chart.add(new Chart.Dot("mark", scale.at((double) estimate.p50()), 24, 5, Text.EMPTY));
    }
    if (scale.contains(forecast.at())) {
      chart.add(scale.upright("now", (double) forecast.at(), 14, 36));
    }
    chart.add(scale.upright("due", (double) due, 14, 34));
    chart.add(
        scale.label(
            "strong",
            (double) due,
            10,
            PagePhrase.DUE_AT
                .text(TimeText.at(clock, due, forecast.at()))
                .plus(Text.plain(clock.zone().equals(pageZone) ? "" : " " + clock.zone()))));
    return chart;
  }

  /** How one occurrence's forecast changed over time. Null until it has two estimates. */
  public static @Nullable Chart movement(List<RecordedForecast> all, WallClock clock) {
    List<RecordedForecast> known = all.stream().filter(one -> one.estimate() != null).toList();
    if (known.size() < 2) {
      return null;
    }
    long due = all.get(0).occurrence().due();
    Scale y =
        Scale.ofTimes(
            LongStream.concat(
                LongStream.of(due + 10 * MINUTE),
                known.stream()
                    .map(one -> requireNonNull(one.estimate()))
                    .flatMapToLong(
                        one ->
                            LongStream.of(
                                one.p10(), one.p50(), Math.min(one.p90(), one.p50() + 2 * HOUR)))));
    ToDoubleFunction<RecordedForecast> given = one -> (double) one.at();
    Plot plot = new Plot(Scale.ofTimes(known.stream().mapToLong(RecordedForecast::at)), y, clock);
    plot.grid(y.times(clock).asDoubleStream(), time -> clock.clock((long) time));
    plot.band(known, given, orMiddle(Estimate::p10), orMiddle(Estimate::p90));
    plot.line("", known, given, orMiddle(Estimate::p50));
    plot.limit((double) due, PagePhrase.DUE_AT.text(clock.clock(due)));
    return plot.draw(PagePhrase.FORECAST_MOVED_DESCRIPTION.text());
  }

  /** Falls back on the median, because the classic policy's estimate has no range. */
  private static ToDoubleFunction<RecordedForecast> orMiddle(ToLongFunction<Estimate> part) {
    return one -> {
      Estimate estimate = requireNonNull(one.estimate());
      return (double)
          (part.applyAsLong(estimate) == NONE ? estimate.p50() : part.applyAsLong(estimate));
    };
  }

  /** Recent landings against due. Null if none has landed. */
  public static @Nullable Chart landings(Deadline deadline, List<Outcome> outcomes) {
    List<Outcome> landed = outcomes.stream().filter(one -> one.landed() != NONE).toList();
    if (landed.isEmpty()) {
      return null;
    }
    Scale y =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(10 * MINUTE),
                landed.stream()
                    .mapToDouble(one -> (double) (one.landed() - one.occurrence().due()))));
    LocalTime daily = deadline.onceADay() ? ((Timing.Due) deadline.timing()).clocks().get(0) : null;
    Plot plot =
        new Plot(
            Scale.ofTimes(
                landed.stream()
                    .flatMapToLong(
                        one ->
                            LongStream.of(
                                one.occurrence().due() - deadline.window(),
                                one.occurrence().due() + deadline.window()))),
            y,
            deadline.clock());
    plot.grid(
        y.multiples((double) y.timeStep()),
        seconds ->
            y.timeStep() >= 12 * HOUR || daily == null
                ? Figures.signed((long) seconds)
                : daily.plusSeconds((long) seconds));
    plot.limit(0, daily == null ? PagePhrase.DUE_LINE.text() : PagePhrase.DUE_AT.text(daily));
    landed.forEach(
        one ->
            plot.dot(
                one.late() ? "late" : "",
                (double) one.occurrence().due(),
                (double) (one.landed() - one.occurrence().due()),
                TimeText.dated(deadline.clock(), one.landed())));
    return plot.draw(PagePhrase.RECENT_LANDINGS.text());
  }
}
