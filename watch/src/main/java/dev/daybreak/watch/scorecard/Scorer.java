package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** Compares what one policy said with what happened. */
public final class Scorer {
  private static final long EARLIEST_SCORED = 4 * HOUR;

  private record PageWithJoined(Event event, List<Occurrence.Key> occurrences) {}

  private final Map<Occurrence.Key, List<Estimate>> estimates = new HashMap<>();
  private final Map<Occurrence.Key, Long> firstPaged = new HashMap<>();
  private final DecisionLog log;
  private final Map<String, PageWithJoined> lastPageOf = new HashMap<>();
  private final List<PageWithJoined> pages = new ArrayList<>();

  public Scorer(DecisionLog log) {
    this.log = log;
    log.forecasts().forEach(this::add);
    log.events().forEach(this::add);
  }

  private void add(Forecast forecast) {
    if (forecast.estimate() != null
        && forecast.occurrence().due() - forecast.at() <= EARLIEST_SCORED) {
      estimates
          .computeIfAbsent(forecast.occurrence().key(), key -> new ArrayList<>())
          .add(forecast.estimate());
    }
  }

  private void add(Event event) {
    if (event.type() == Event.Type.PAGE) {
      pages.add(new PageWithJoined(event, new ArrayList<>()));
      lastPageOf.put(event.incident(), pages.get(pages.size() - 1));
    }
    if (event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED) {
      requireNonNull(lastPageOf.get(event.incident())).occurrences().addAll(event.occurrences());
      event.occurrences().forEach(occurrence -> firstPaged.putIfAbsent(occurrence, event.at()));
    }
  }

  public Scorecard score(OccurrenceFinder occurrenceFinder, long until) {
    return score(
        outcomes(occurrenceFinder, until),
        outcome -> repaired(occurrenceFinder, outcome.occurrence(), until));
  }

  /** How other settings would have done. The log must be that of the forecast policy. */
  public TradeOff tradeOff(OccurrenceFinder occurrenceFinder, long until) {
    Map<Occurrence.Key, Boolean> known = new HashMap<>();
    return TradeOff.of(
        log.warnings,
        outcomes(occurrenceFinder, until),
        outcome ->
            known.computeIfAbsent(
                outcome.occurrence().key(),
                key -> repaired(occurrenceFinder, outcome.occurrence(), until)),
        occurrenceFinder.model().settings());
  }

  private List<Outcome> outcomes(OccurrenceFinder occurrenceFinder, long until) {
    // Later rows may have shown that another run delivered an occurrence.
    return log.occurrences().stream()
        .map(
            then -> {
              Outcome asPlanned = Outcome.of(occurrenceFinder, then, until);
              Occurrence now =
                  asPlanned.landed() == NONE
                          || asPlanned.late()
                          || !(then.deadline().timing() instanceof Timing.Due)
                      ? occurrenceFinder.at(then.deadline(), then.due())
                      : null;
              // Leave out an occurrence whose firing was learned from history but never
              // happened, because the run came at another time.
              boolean replaced =
                  now == null
                      && asPlanned.landed() == NONE
                      && then.deadline().timing() instanceof Timing.Within;
              return replaced
                  ? null
                  : now == null ? asPlanned : Outcome.of(occurrenceFinder, now, until);
            })
        .filter(Objects::nonNull)
        .toList();
  }

  public Scorecard score(List<Outcome> outcomes, Predicate<Outcome> repaired) {
    List<Outcome> late = outcomes.stream().filter(Outcome::late).toList();
    Set<Occurrence.Key> needless =
        outcomes.stream()
            .filter(
                outcome ->
                    outcome.landed() != NONE
                        && !outcome.late()
                        && firstPaged.containsKey(outcome.occurrence().key()))
            .filter(repaired.negate())
            .map(outcome -> outcome.occurrence().key())
            .collect(Collectors.toSet());
    List<Scorecard.Unwarned> unwarned =
        late.stream()
            .filter(
                outcome ->
                    lead(outcome) < outcome.occurrence().deadline().warning()
                        || !firstPaged.containsKey(outcome.occurrence().key()))
            .map(
                outcome ->
                    new Scorecard.Unwarned(
                        outcome,
                        firstPaged.getOrDefault(outcome.occurrence().key(), NONE),
                        log.reasonAtWarning(outcome.occurrence())))
            .toList();
    Map<Occurrence.Key, Outcome> byKey =
        outcomes.stream()
            .collect(Collectors.toMap(outcome -> outcome.occurrence().key(), outcome -> outcome));
    List<Outcome> landed = outcomes.stream().filter(outcome -> outcome.landed() != NONE).toList();
    return new Scorecard(
        (int) outcomes.stream().filter(outcome -> !outcome.undecided()).count(),
        late.size(),
        late.size() - unwarned.size(),
        late.stream().mapToDouble(outcome -> lead(outcome) / 60.0).average().orElse(Double.NaN),
        needless.size(),
        mean(landed, (outcome, estimate) -> Math.abs(estimate.p50() - outcome.landed()) / 60.0),
        mean(landed, Scorer::covers),
        mean(
            outcomes.stream().filter(outcome -> !outcome.undecided()).toList(),
            (outcome, estimate) -> Math.pow(estimate.miss() - (outcome.late() ? 1 : 0), 2)),
        pages.stream()
            .map(
                page ->
                    new Scorecard.ScoredCall(
                        page.event(),
                        page.occurrences().stream()
                            .map(byKey::get)
                            .filter(Objects::nonNull)
                            .toList(),
                        needless.containsAll(page.occurrences())))
            .toList(),
        unwarned);
  }

  private static double covers(Outcome outcome, Estimate estimate) {
    if (estimate.p10() == NONE) {
      return Double.NaN;
    }
    return estimate.p10() <= outcome.landed() && outcome.landed() <= estimate.p90() ? 1 : 0;
  }

  private long lead(Outcome outcome) {
    long due = outcome.occurrence().due();
    return Math.max(0, due - firstPaged.getOrDefault(outcome.occurrence().key(), due));
  }

  private double mean(List<Outcome> outcomes, ToDoubleBiFunction<Outcome, Estimate> measure) {
    return outcomes.stream()
        .flatMapToDouble(
            outcome ->
                estimates.getOrDefault(outcome.occurrence().key(), List.of()).stream()
                    .mapToDouble(estimate -> measure.applyAsDouble(outcome, estimate)))
        .average()
        .orElse(Double.NaN);
  }

  /**
   * Whether a run that led up to the landing was started by hand, or again after failing for good.
   */
  static boolean repaired(OccurrenceFinder occurrenceFinder, Occurrence occurrence, long until) {
    Plan plan = Plan.explaining(occurrenceFinder, occurrence, until);
    Model model = plan.model();
    long landed = plan.occurrences().get(0).landed();
    for (PlanNode node : plan.nodes()) {
      Run run = model.schedules().runs(node.task()).find(node.cycle());
      for (Attempt row : run == null ? List.<Attempt>of() : run.rows()) {
        boolean stopped =
            row.state().failure()
                && row.trigger() != Trigger.BACKFILL
                && !model.recoveries().willRetry(node.task(), row);
        if ((stopped || row.trigger() == Trigger.MANUAL) && row.opened() <= landed) {
          return true;
        }
      }
    }
    return false;
  }
}
