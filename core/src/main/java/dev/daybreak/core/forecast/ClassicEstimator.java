package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.model.Recoveries;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunPhase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The classic estimate. Each run in progress has a delay against its usual end; the usual gaps on
 * the way down absorb some of it; the largest remainder is added to the usual landing.
 */
final class ClassicEstimator implements Estimator {
  private static final long LEAST_DELAY_BLAMED = 5 * MINUTE;

  private final Plan plan;
  private final long[] ends;
  private final @Nullable PlanNode[] vias;

  ClassicEstimator(Plan plan) {
    this.plan = plan;
    ends = new long[plan.nodes().size()];
    vias = new PlanNode[ends.length];
    for (PlanNode node : plan.nodes()) {
      if (!node.finished()) {
        ends[node.index()] = end(node);
      }
    }
  }

  private long end(PlanNode node) {
    if (node.phase() == RunPhase.RUNNING) {
      return Math.max(plan.now(), node.start() + duration(node));
    }
    long start = Math.max(plan.now(), node.usualStart());
    for (PlanNode input : node.waitsOn()) {
      PlanNode via = vias[node.index()];
      if (via == null || ends[input.index()] > ends[via.index()] != node.firstIsEnough()) {
        vias[node.index()] = input;
      }
    }
    PlanNode via = vias[node.index()];
    start = Math.max(start, via == null ? NONE : ends[via.index()]);
    if (node.phase() == RunPhase.STOPPED) {
      start +=
          Math.round(plan.model().recoveries().untilSuccess(Recoveries.Prospect.REPAIR, 0, 0.5));
    }
    return plan.model().sensor(node.task())
        ? Math.max(start, node.usualEnd())
        : start + duration(node);
  }

  private long duration(PlanNode node) {
    return node.profile().usual() == null
            || node.comesWithHost()
            || node.profile().mostlySkipped()
            || plan.model().sensor(node.task())
        ? 0
        : node.usualEnd() - node.usualStart();
  }

  @Override
  public Estimate estimate(PlannedOccurrence planned) {
    long landing =
        planned.targets().stream()
            .mapToLong(node -> ends[node.index()])
            .reduce(plan.now(), Math::max);
    return new Estimate(
        NONE,
        landing,
        NONE,
        landing > planned.occurrence().due() || plan.now() >= planned.occurrence().due() ? 1 : 0);
  }

  @Override
  public List<PlanNode> path(PlannedOccurrence planned) {
    List<PlanNode> path = new ArrayList<>();
    PlanNode last =
        planned.targets().stream()
            .max(Comparator.comparingLong(node -> ends[node.index()]))
            .orElse(null);
    for (PlanNode node = last; node != null; node = vias[node.index()]) {
      path.add(node);
    }
    Collections.reverse(path);
    return path;
  }

  @Override
  public @Nullable Culprit culprit(PlannedOccurrence planned) {
    List<PlanNode> path = path(planned);
    if (path.isEmpty() || !path.get(0).active(plan.now())) {
      return null;
    }
    PlanNode last = path.get(path.size() - 1);
    long remainder = last.usualEnd() == NONE ? 0 : ends[last.index()] - last.usualEnd();
    return remainder >= LEAST_DELAY_BLAMED ? new Culprit(path.get(0), remainder) : null;
  }

  @Override
  public long timeNeeded(PlannedOccurrence planned, List<PlanNode> restarted) {
    long[] needed = new long[ends.length];
    Arrays.fill(needed, NONE);
    restarted.forEach(node -> needed[node.index()] = 0);
    for (int index : plan.awaitedBy(List.of(planned))) {
      PlanNode node = plan.nodes().get(index);
      for (PlanNode input : node.waitsOn()) {
        needed[node.index()] = Math.max(needed[node.index()], needed[input.index()]);
      }
      needed[node.index()] += needed[node.index()] == NONE ? 0 : duration(node);
    }
    return planned.targets().stream().mapToLong(node -> needed[node.index()]).reduce(0, Math::max);
  }
}
