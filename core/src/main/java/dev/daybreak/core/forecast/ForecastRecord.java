package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Mechanism;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * What each deadline's past forecasts and landings teach: how much to trust each method, and how
 * wide the band should be.
 */
public final class ForecastRecord {
  private static final long MOST_DAYS = 35;
  private static final int MOST_OCCURRENCES = 72;

  /**
   * Working out the record takes one fit for each day, so the days times the tasks are limited to
   * this.
   */
  private static final int MOST_TASK_DAYS = 40_000;

  /** A deadline's weights for the methods, and the factor on the width of its forecasts. */
  @SuppressWarnings("ArrayRecordComponent")
  record Blend(PastLandings past, double[] weights, double widening) {}

  /** A forecast whose occurrence has landed, {@code late} seconds after its due time. */
  record Scored(IssuedForecast forecast, double late) {}

  /** A blend that includes the landings since the fit. */
  private record UpdatedBlend(List<Double> newer, Blend blend) {}

  private final Map<String, Map<Long, Blend>> blends = new HashMap<>();

  /** A cache by deadline, which threads share. */
  private final Map<String, UpdatedBlend> updated = new ConcurrentHashMap<>();

  private final Set<Deadline> deadlines = Collections.newSetFromMap(new IdentityHashMap<>());

  ForecastRecord(Model model, List<IssuedForecast> issued) {
    deadlines.addAll(model.settings().deadlines());
    Map<String, List<IssuedForecast>> byDeadline =
        issued.stream().collect(Collectors.groupingBy(one -> one.occurrence.deadline().name()));
    for (Deadline deadline : model.settings().deadlines()) {
      try {
        List<Scored> scored =
            scored(model, deadline, byDeadline.getOrDefault(deadline.name(), List.of()));
        Map<Long, Blend> own = new HashMap<>();
        PastLandings.of(model, deadline)
            .forEach(
                (key, past) -> {
                  double[] weights = MethodWeights.of(scored, past.count(), model);
                  own.put(
                      key,
                      new Blend(
                          past,
                          weights,
                          model.settings().learning().uses(Mechanism.CALIBRATION)
                              ? Calibration.widening(scored, weights)
                              : 1));
                });
        blends.put(deadline.name(), own);
      } catch (RuntimeException e) {
        // The sampler forecasts alone. Decisions meet the same fault, and report it.
        blends.remove(deadline.name());
      }
    }
  }

  private static List<Scored> scored(Model model, Deadline deadline, List<IssuedForecast> issued) {
    long now = model.fittedAt();
    long since = now - length(model, deadline);
    List<Scored> scored = new ArrayList<>();
    for (IssuedForecast one : issued) {
      long landed =
          one.at < since || one.at > now ? NONE : PastLandings.landing(model, one.occurrence);
      if (landed > one.at) {
        scored.add(new Scored(one, (double) (landed - one.occurrence.due())));
      }
    }
    return scored;
  }

  /** How many seconds back the record reaches for a graph. */
  public static long length(Graph graph) {
    return Math.min(MOST_DAYS, MOST_TASK_DAYS / Math.max(1, graph.size())) * DAY;
  }

  static long length(Model model, Deadline deadline) {
    return Math.min(length(model.graph()), MOST_OCCURRENCES * model.occurrences().span(deadline));
  }

  Blend of(Plan plan, Occurrence occurrence) {
    // An occurrence that stands for one step of a report has the report's name, but other tasks.
    Blend blend =
        deadlines.contains(occurrence.deadline())
            ? blends
                .getOrDefault(occurrence.deadline().name(), Map.of())
                .get(PastLandings.keyOf(occurrence))
            : null;
    if (blend == null) {
      return new Blend(PastLandings.EMPTY, new double[MethodForecasts.METHODS], 1);
    }
    if (!PastLandings.comeOften(occurrence.deadline())) {
      return blend;
    }
    List<Double> newer = PastLandings.sinceFit(plan.model(), occurrence.deadline(), plan.now());
    return requireNonNull(
            updated.compute(
                occurrence.deadline().name(),
                (name, known) ->
                    known != null && known.newer().equals(newer)
                        ? known
                        : new UpdatedBlend(
                            newer,
                            new Blend(
                                blend.past().with(newer), blend.weights(), blend.widening()))))
        .blend();
  }
}
