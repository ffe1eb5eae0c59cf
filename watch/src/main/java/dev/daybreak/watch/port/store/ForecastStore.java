package dev.daybreak.watch.port.store;

import java.util.List;

/** The forecasts that a server gave. */
public interface ForecastStore {
  void save(List<RecordedForecast> forecasts);

  /** A deadline's forecasts for the occurrences that are due in a span, oldest first. */
  List<RecordedForecast> of(String deadline, long firstDue, long lastDue);

  /**
   * The forecasts that are scored: those given in the five minutes up to 4, 3, 2 and 1 hours before
   * due.
   */
  List<RecordedForecast> hourly(long firstDue);
}
