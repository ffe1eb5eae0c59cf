package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.plan.Links;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.usual.Usual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates by replaying past nights through what is left of this one. */
final class SampledEstimator implements Estimator {
  /** A restart at act by meets the deadline in this share of the samples. */
  private static final double PROBABLY = 0.9;

  /** With one past run, a duration is in doubt by this share; with ten, by a tenth of it. */
  private static final double THIN_HISTORY = 0.2;

  private final Plan plan;
  private final double widening;
  private final RunSampler draws;
  private final Sampler sampler;
  private final double[] doubts;
  private final Map<Integer, Estimate> estimates = new HashMap<>();
  private final Map<List<Node>, Map<Integer, float[]>> afterRestart = new HashMap<>();
  private final Map<Integer, Course> courses = new HashMap<>();

  SampledEstimator(Plan plan, double widening, Set<Node> blocked, List<WhatIf> supposed) {
    this.plan = plan;
    this.widening = widening;
    draws =
        new RunSampler(
            plan, node -> !blocked.isEmpty() && blocked.contains(plan.own(node)), supposed);
    sampler = new Sampler(plan, draws.samples());
    doubts = new double[plan.nodes().size()];
  }

  @Override
  public Estimate estimate(PlannedOccurrence goal) {
    if (!estimates.containsKey(goal.index())) {
      // Nights share most of their runs, so they are played together; tomorrow's only when asked
      // for.
      List<PlannedOccurrence> batch =
          plan.goals().stream()
              .filter(other -> other.open() && tonight(other) == tonight(goal))
              .toList();
      Map<Integer, float[]> landings = sampler.play(batch, node -> true, this::finish);
      for (PlannedOccurrence other : batch) {
        double doubt =
            other.targets().stream().mapToDouble(target -> doubts[target.index()]).max().orElse(0);
        float[] times = landings.getOrDefault(other.index(), new float[draws.samples()]);
        estimates.put(
            other.index(), Band.of(times, widening, doubt, plan.now(), other.occurrence().due()));
      }
    }
    return requireNonNull(estimates.get(goal.index()));
  }

  private boolean tonight(PlannedOccurrence goal) {
    return goal.occurrence().due() <= plan.now() + plan.agenda().span(goal.occurrence().deadline());
  }

  private void finish(Node node, float[] times) {
    draws.finish(node, times);
    double inherited = 0;
    Links waits = plan.waits();
    for (int link = waits.first(node.index()); link < waits.first(node.index() + 1); link++) {
      inherited = Math.max(inherited, doubts[waits.input(link)]);
    }
    Usual usual = node.profile().usual();
    double size =
        usual == null
            ? draws.supposed(node)
            : plan.model().sensor(node.task()) ? node.profile().usualWait() : usual.duration();
    doubts[node.index()] = inherited + THIN_HISTORY * size / Math.max(1, node.profile().runs());
  }

  @Override
  public @Nullable Culprit culprit(PlannedOccurrence goal) {
    Culprit culprit = course(goal).culprit();
    return culprit == null ? null : new Culprit(plan.own(culprit.node()), culprit.cost());
  }

  @Override
  public List<Node> path(PlannedOccurrence goal) {
    return course(goal).path().stream().map(plan::own).toList();
  }

  @Override
  public long timeNeeded(PlannedOccurrence goal, List<Node> restarted) {
    float[] times =
        afterRestart
            .computeIfAbsent(
                restarted,
                nodes ->
                    sampler.play(
                        plan.goals().stream().filter(PlannedOccurrence::open).toList(),
                        Set.copyOf(nodes)::contains,
                        draws::finishAfresh))
            .get(goal.index());
    return times == null ? 0 : Math.round(Quantiles.ofSorted(Sampler.sorted(times), PROBABLY));
  }

  double loadFactor() {
    return draws.loadFactor();
  }

  /** The critical path, each unfinished run ending at the median of its samples. */
  List<Step> steps(PlannedOccurrence goal) {
    Map<Node, Long> ends = new LinkedHashMap<>();
    path(goal).forEach(node -> ends.put(node, node.end()));
    long firstFree = ends.isEmpty() ? NONE : course(goal).free(course(goal).path().get(0));
    sampler.play(
        List.of(goal),
        node -> true,
        (node, times) -> {
          draws.finish(node, times);
          ends.computeIfPresent(
              node,
              (same, end) ->
                  plan.now() + Math.round(Quantiles.ofSorted(Sampler.sorted(times), 0.5)));
        });
    List<Step> steps = new ArrayList<>();
    ends.forEach(
        (node, end) ->
            steps.add(
                step(node, steps.isEmpty() ? firstFree : steps.get(steps.size() - 1).end(), end)));
    return steps;
  }

  private Step step(Node node, long free, long end) {
    Usual usual = node.profile().usual();
    boolean sensor = plan.model().sensor(node.task());
    long start =
        node.firstStart() != NONE
            ? node.firstStart()
            : Math.min(
                end, Math.max(Math.max(free, plan.now()), end - Math.round(draws.supposed(node))));
    long lost =
        usual == null
            ? 0
            : end - free - node.profile().usualWait() - (sensor ? 0 : usual.duration());
    return new Step(
        plan.key(node), node.phase(), node.usualStart(), node.usualEnd(), start, end, lost);
  }

  /**
   * Blame reaches back to runs that have finished, which only a night in question is worth the walk
   * to.
   */
  private Course course(PlannedOccurrence goal) {
    return courses.computeIfAbsent(
        goal.index(),
        index -> new Course(Plan.explaining(plan.agenda(), goal.occurrence(), plan.now()), draws));
  }
}
