package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.model.UsualTimes;
import dev.daybreak.core.plan.InputLinks;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.statistics.Quantiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates landings by replaying past days' waits and durations through the unfinished runs. */
final class SampledEstimator implements Estimator {
  /** A restart at act by meets the deadline in this share of the samples. */
  private static final double PROBABLY = 0.9;

  /** With one past run, a duration is in doubt by this share; with ten, by a tenth of it. */
  private static final double THIN_HISTORY = 0.2;

  private final Plan plan;
  private final double widening;
  private final RunSampler runSampler;
  private final PlanSampler sampler;
  private final double[] doubts;
  private final Map<Integer, Estimate> estimates = new HashMap<>();
  private final Map<List<PlanNode>, Map<Integer, float[]>> afterRestart = new HashMap<>();
  private final Map<Integer, CriticalPathAnalysis> pathAnalyses = new HashMap<>();

  SampledEstimator(Plan plan, double widening, Set<PlanNode> blocked, List<WhatIf> supposed) {
    this.plan = plan;
    this.widening = widening;
    runSampler =
        new RunSampler(
            plan, node -> !blocked.isEmpty() && blocked.contains(plan.own(node)), supposed);
    sampler = new PlanSampler(plan, runSampler.samples());
    doubts = new double[plan.nodes().size()];
  }

  @Override
  public Estimate estimate(PlannedOccurrence planned) {
    if (!estimates.containsKey(planned.index())) {
      // Occurrences share most of their runs, so simulate them together. Current and later ones
      // form separate batches, so that later ones cost nothing until they are asked for.
      List<PlannedOccurrence> batch =
          plan.occurrences().stream()
              .filter(other -> other.open() && tonight(other) == tonight(planned))
              .toList();
      Map<Integer, float[]> landings = sampler.play(batch, node -> true, this::finish);
      for (PlannedOccurrence other : batch) {
        double doubt =
            other.targets().stream().mapToDouble(target -> doubts[target.index()]).max().orElse(0);
        float[] times = landings.getOrDefault(other.index(), new float[runSampler.samples()]);
        estimates.put(
            other.index(),
            ForecastBand.of(times, widening, doubt, plan.now(), other.occurrence().due()));
      }
    }
    return requireNonNull(estimates.get(planned.index()));
  }

  private boolean tonight(PlannedOccurrence planned) {
    return planned.occurrence().due()
        <= plan.now() + plan.occurrenceFinder().span(planned.occurrence().deadline());
  }

  private void finish(PlanNode node, float[] times) {
    runSampler.finish(node, times);
    double inherited = 0;
    InputLinks waits = plan.waits();
    for (int link = waits.first(node.index()); link < waits.first(node.index() + 1); link++) {
      inherited = Math.max(inherited, doubts[waits.input(link)]);
    }
    UsualTimes usual = node.profile().usual();
    double size =
        usual == null
            ? runSampler.supposed(node)
            : plan.model().sensor(node.task()) ? node.profile().usualWait() : usual.duration();
    doubts[node.index()] = inherited + THIN_HISTORY * size / Math.max(1, node.profile().runs());
  }

  @Override
  public @Nullable Culprit culprit(PlannedOccurrence planned) {
    Culprit culprit = pathAnalysis(planned).culprit();
    return culprit == null ? null : new Culprit(plan.own(culprit.node()), culprit.cost());
  }

  @Override
  public List<PlanNode> path(PlannedOccurrence planned) {
    return pathAnalysis(planned).path().stream().map(plan::own).toList();
  }

  @Override
  public long timeNeeded(PlannedOccurrence planned, List<PlanNode> restarted) {
    float[] times =
        afterRestart
            .computeIfAbsent(
                restarted,
                nodes ->
                    sampler.play(
                        plan.occurrences().stream().filter(PlannedOccurrence::open).toList(),
                        Set.copyOf(nodes)::contains,
                        runSampler::finishAfresh))
            .get(planned.index());
    return times == null ? 0 : Math.round(Quantiles.ofSorted(PlanSampler.sorted(times), PROBABLY));
  }

  double loadFactor() {
    return runSampler.loadFactor();
  }

  /** The critical path, each unfinished run ending at the median of its samples. */
  List<PathStep> steps(PlannedOccurrence planned) {
    Map<PlanNode, Long> ends = new LinkedHashMap<>();
    path(planned).forEach(node -> ends.put(node, node.end()));
    long firstFree =
        ends.isEmpty() ? NONE : pathAnalysis(planned).free(pathAnalysis(planned).path().get(0));
    sampler.play(
        List.of(planned),
        node -> true,
        (node, times) -> {
          runSampler.finish(node, times);
          ends.computeIfPresent(
              node,
              (same, end) ->
                  plan.now() + Math.round(Quantiles.ofSorted(PlanSampler.sorted(times), 0.5)));
        });
    List<PathStep> steps = new ArrayList<>();
    ends.forEach(
        (node, end) ->
            steps.add(
                step(node, steps.isEmpty() ? firstFree : steps.get(steps.size() - 1).end(), end)));
    return steps;
  }

  private PathStep step(PlanNode node, long free, long end) {
    UsualTimes usual = node.profile().usual();
    boolean sensor = plan.model().sensor(node.task());
    long start =
        node.firstStart() != NONE
            ? node.firstStart()
            : Math.min(
                end,
                Math.max(Math.max(free, plan.now()), end - Math.round(runSampler.supposed(node))));
    long lost =
        usual == null
            ? 0
            : end - free - node.profile().usualWait() - (sensor ? 0 : usual.duration());
    return new PathStep(
        plan.key(node), node.phase(), node.usualStart(), node.usualEnd(), start, end, lost);
  }

  /**
   * Finding the culprit needs a plan that includes finished runs. That is costly, so it is built on
   * demand for one occurrence.
   */
  private CriticalPathAnalysis pathAnalysis(PlannedOccurrence planned) {
    return pathAnalyses.computeIfAbsent(
        planned.index(),
        index ->
            new CriticalPathAnalysis(
                Plan.explaining(plan.occurrenceFinder(), planned.occurrence(), plan.now()),
                runSampler));
  }
}
