package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What each method forecast for an occurrence at a past instant, knowing only what was known then.
 */
public final class IssuedForecast {
  private static final long EARLIEST = 4 * HOUR;

  final Occurrence occurrence;
  final long at;

  /** For each method, its landings in seconds after the due time, ascending. */
  final double[][] landings = new double[MethodForecasts.METHODS][];

  /** The mean distance between the landings of each two methods. */
  final double[][] distances = new double[MethodForecasts.METHODS][MethodForecasts.METHODS];

  private IssuedForecast(Occurrence occurrence, long at, MethodForecasts forecasts) {
    this.occurrence = occurrence;
    this.at = at;
    Arrays.setAll(landings, forecasts::alone);
    for (int one = 0; one < landings.length; one++) {
      for (int other = 0; other <= one; other++) {
        double sum = 0;
        for (double time : landings[other]) {
          sum += distance(one, time);
        }
        distances[one][other] = sum / landings[other].length;
        distances[other][one] = distances[one][other];
      }
    }
  }

  public long at() {
    return at;
  }

  /** The mean distance from one method's landings to a time. */
  double distance(int method, double time) {
    double sum = 0;
    for (double landing : landings[method]) {
      sum += Math.abs(landing - time);
    }
    return sum / landings[method].length;
  }

  /**
   * The forecasts for the open occurrences that are due within four hours.
   *
   * @param neededAt the earliest time of fitting at which they will be read
   */
  public static List<IssuedForecast> at(FittedModel fit, long now, long neededAt) {
    Model model = fit.model();
    List<Deadline> kept =
        fit.model().settings().deadlines().stream()
            .filter(deadline -> now >= neededAt - ForecastRecord.length(model, deadline))
            .toList();
    return at(fit, now, kept);
  }

  private static List<IssuedForecast> at(FittedModel fit, long now, List<Deadline> deadlines) {
    Model model = fit.model();
    try {
      List<Occurrence> near =
          deadlines.stream()
              .flatMap(
                  deadline ->
                      model
                          .occurrences()
                          .between(
                              deadline,
                              now + 1,
                              now + Math.min(EARLIEST, model.occurrences().span(deadline)))
                          .stream())
              .sorted(Comparator.comparingLong(Occurrence::due))
              .toList();
      if (near.isEmpty()) {
        return List.of();
      }
      Forecaster forecaster =
          new Forecaster(
              Plan.of(model, near, now),
              Policy.FORECAST,
              fit.record(),
              Conditions.CLEAR,
              List.of());
      List<IssuedForecast> issued = new ArrayList<>();
      for (PlannedOccurrence planned : forecaster.plan().occurrences()) {
        MethodForecasts forecasts = planned.open() ? forecaster.methodForecasts(planned) : null;
        if (forecasts != null) {
          issued.add(new IssuedForecast(planned.occurrence(), now, forecasts));
        }
      }
      return issued;
    } catch (RuntimeException e) {
      // A deadline that cannot be forecast has no record. Decisions meet the same fault, and report
      // it.
      return deadlines.size() == 1
          ? List.of()
          : deadlines.stream().flatMap(one -> at(fit, now, List.of(one)).stream()).toList();
    }
  }
}
