package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.usual.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** Sets what one policy said during a backtest against what happened. */
final class Scorer {
  private static final long EARLIEST_SCORED = 4 * HOUR;

  private record Page(Event event, List<Occurrence.Key> nights) {}

  private final Map<Occurrence.Key, List<Estimate>> estimates = new HashMap<>();
  private final Map<Occurrence.Key, Long> firstPaged = new HashMap<>();
  private final Journal journal;
  private final Map<String, Page> lastPageOf = new HashMap<>();
  private final List<Page> pages = new ArrayList<>();

  Scorer(Journal journal) {
    this.journal = journal;
    journal.forecasts().forEach(this::add);
    journal.events().forEach(this::add);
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
      pages.add(new Page(event, new ArrayList<>()));
      lastPageOf.put(event.incident(), pages.get(pages.size() - 1));
    }
    if (event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED) {
      requireNonNull(lastPageOf.get(event.incident())).nights().addAll(event.nights());
      event.nights().forEach(occurrence -> firstPaged.putIfAbsent(occurrence, event.at()));
    }
  }

  Scorecard score(Agenda agenda, long until) {
    // Later rows may have shown that another run delivered an occurrence.
    List<Outcome> outcomes =
        journal.nights().stream()
            .map(
                then -> {
                  Outcome asPlanned = Outcome.of(agenda, then, until);
                  Occurrence now =
                      asPlanned.landed() == NONE
                              || asPlanned.late()
                              || !(then.deadline().timing() instanceof Timing.Due)
                          ? agenda.at(then.deadline(), then.due())
                          : null;
                  // A learned firing that never came, because its run came at another time, was no
                  // promise.
                  boolean replaced =
                      now == null
                          && asPlanned.landed() == NONE
                          && then.deadline().timing() instanceof Timing.Within;
                  return replaced ? null : now == null ? asPlanned : Outcome.of(agenda, now, until);
                })
            .filter(Objects::nonNull)
            .toList();
    return score(outcomes, outcome -> repaired(agenda, outcome.occurrence(), until));
  }

  Scorecard score(List<Outcome> outcomes, Predicate<Outcome> repaired) {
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
                        journal.reasonAtWarning(outcome.occurrence())))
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
                    new Scorecard.Call(
                        page.event(),
                        page.nights().stream().map(byKey::get).filter(Objects::nonNull).toList(),
                        needless.containsAll(page.nights())))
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
  static boolean repaired(Agenda agenda, Occurrence occurrence, long until) {
    Plan plan = Plan.explaining(agenda, occurrence, until);
    Model model = plan.model();
    long landed = plan.goals().get(0).landed();
    for (Node node : plan.nodes()) {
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
