package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunPhase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds an occurrence's critical path and culprit from one likely end time for every run. Actual
 * times are used where they are known.
 */
final class CriticalPathAnalysis {
  private static final int CANDIDATES = 4;

  /**
   * A run is the culprit if it costs this many seconds, or at least LEAST_COST and LEAST_SHARE of
   * the delay.
   */
  private static final long CLEAR_COST = 15 * MINUTE;

  private static final long LEAST_COST = 4 * MINUTE;
  private static final double LEAST_SHARE = 0.5;
  private static final long SKEW = MINUTE;

  private final Plan plan;
  private final PlannedOccurrence planned;
  private final RunSampler runSampler;
  private final long[] frees;
  private final long[] ends;
  private final @Nullable PlanNode[] vias;

  /** The plan must come from {@link Plan#explaining}, so that it holds one occurrence. */
  CriticalPathAnalysis(Plan plan, RunSampler runSampler) {
    planned = plan.occurrences().get(0);
    this.plan = plan;
    this.runSampler = runSampler;
    int size = plan.nodes().size();
    frees = new long[size];
    ends = new long[size];
    vias = new PlanNode[size];
    for (PlanNode node : plan.nodes()) {
      PlanNode last = lastInput(node, ends);
      long inputsEnd = last == null ? NONE : ends[last.index()];
      frees[node.index()] = Math.max(node.notBefore(), inputsEnd);
      vias[node.index()] = inputsEnd >= node.notBefore() ? last : null;
      ends[node.index()] = end(node);
    }
  }

  /** The input that lets a run start: the last of those that it waits for, or did. */
  private @Nullable PlanNode lastInput(PlanNode node, long[] someEnds) {
    boolean waits = node.waitsOn().length > 0;
    long began =
        plan.model().sensor(node.task()) ? (node.finished() ? node.end() : NONE) : node.start();
    PlanNode last = null;
    for (PlanNode input : node.firstIsEnough() && waits ? node.waitsOn() : node.inputs()) {
      boolean counts =
          input.finished()
              ? waits || began == NONE || input.end() <= began + SKEW
              : waits && plan.holdsUpAny(input);
      if (counts
          && (last == null
              || someEnds[input.index()] > someEnds[last.index()]
                  != (node.firstIsEnough() && waits))) {
        last = input;
      }
    }
    return last;
  }

  private long end(PlanNode node) {
    long now = plan.now();
    if (node.finished()) {
      return node.end();
    }
    if (node.comesWithHost()) {
      return Math.max(now, frees[node.index()]);
    }
    SlotWaits.SlotWait slot = runSampler.slotWait(node);
    if (slot != null) {
      return Math.max(frees[node.index()], now + Math.round(slot.startAt(0.5)))
          + Math.round(runSampler.work().supposed(node));
    }
    if (!node.active(now)) {
      return Math.max(now, frees[node.index()])
          + node.profile().usualWait()
          + Math.round(runSampler.work().supposed(node));
    }
    // Sampling is slow, so use the expected duration unless the run has failed, is overdue or is
    // near its end.
    long start =
        node.phase() == RunPhase.WAITING ? node.free() + node.profile().usualWait() : node.start();
    long plain = start + Math.round(runSampler.work().supposed(node));
    if (node.failures() == 0
        && (node.phase() == RunPhase.WAITING
            ? start >= now
            : node.phase() == RunPhase.RUNNING
                && start != NONE
                && plain - now > (plain - start) / 4)) {
      return plain;
    }
    return runSampler.medianEnd(
        node, node.waitsOn().length == 0 ? now : Math.max(now, frees[node.index()]));
  }

  /** When a run was or will be free to start; its start if nothing says. */
  long free(PlanNode node) {
    long free = frees[node.index()];
    return free != NONE
        ? free
        : node.firstStart() != NONE ? node.firstStart() : Math.min(plan.now(), ends[node.index()]);
  }

  List<PlanNode> path() {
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

  private long lost(PlanNode node) {
    return ends[node.index()]
        - free(node)
        - node.profile().usualWait()
        - Math.round(runSampler.work().expected(node));
  }

  /**
   * Finds the culprit: for each of the runs that lost most time on the critical path, works out how
   * much earlier the occurrence would land without that loss.
   */
  Estimator.@Nullable Culprit culprit() {
    List<PlanNode> path = path();
    long landing = landing(ends);
    Estimator.Culprit best =
        path.stream()
            .filter(node -> lost(node) >= LEAST_COST && blameable(node))
            .sorted(Comparator.comparingLong(this::lost).reversed())
            .limit(CANDIDATES)
            .map(node -> new Estimator.Culprit(node, landing - landing(spare(node))))
            .max(Comparator.comparingLong(Estimator.Culprit::cost))
            .orElse(null);
    if (best == null) {
      return null;
    }
    long usualLanding = path.get(path.size() - 1).usualEnd();
    long delay = usualLanding == NONE ? 0 : landing - usualLanding;
    return best.cost() >= CLEAR_COST || best.cost() >= Math.max(LEAST_COST, LEAST_SHARE * delay)
        ? best
        : null;
  }

  /** A sensor or a needed rerun that still waits for upstream runs is not to blame for the wait. */
  private boolean blameable(PlanNode node) {
    return !(plan.model().sensor(node.task()) && node.waitsOn().length > 0)
        && !(node.mustRunAgain() && node.waitsOn().length > 0);
  }

  private long landing(long[] someEnds) {
    return planned.targets().stream().mapToLong(node -> someEnds[node.index()]).max().orElse(NONE);
  }

  /** Every run's end if one run had lost nothing, and the others had taken as long as they did. */
  private long[] spare(PlanNode spared) {
    long[] other = ends.clone();
    other[spared.index()] -= lost(spared);
    for (PlanNode node : plan.nodes().subList(spared.index() + 1, other.length)) {
      PlanNode via = vias[node.index()];
      if (via != null && other[via.index()] != ends[via.index()]) {
        long free =
            Math.max(node.notBefore(), other[requireNonNull(lastInput(node, other)).index()]);
        other[node.index()] -= frees[node.index()] - free;
      }
    }
    return other;
  }
}
