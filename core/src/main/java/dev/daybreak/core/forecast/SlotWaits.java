package dev.daybreak.core.forecast;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Pool;
import dev.daybreak.core.graph.SlotQueue;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PoolOccupancy;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.statistics.Quantiles;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out when each waiting run of a plan gets a slot in its pool. The pools' occupants and the
 * plan's runs are played in time order, first come first served, in a few scenarios from fast
 * occupants to slow ones. Times are seconds from now.
 */
final class SlotWaits {
  private static final int SCENARIOS = 7;

  /**
   * The most of a run's usual wait that is taken to be the scheduler's own delay, and not a wait
   * for the pool.
   */
  private static final long LONGEST_DISPATCH = 30;

  /**
   * When a run starts in each scenario, and for how many {@code seconds} it waits in the middle
   * one.
   */
  static final class SlotWait {
    private final Pool pool;
    private final float[] starts = new float[SCENARIOS];
    private double seconds;

    private SlotWait(Pool pool) {
      this.pool = pool;
    }

    Pool pool() {
      return pool;
    }

    double seconds() {
      return seconds;
    }

    /** It is 0 in a scenario in which the run does not wait. */
    float startAt(double chance) {
      return starts[(int) (chance * SCENARIOS)];
    }
  }

  private final Plan plan;
  private final RunSampler runSampler;
  private final Map<PlanNode, SlotWait> waits = new HashMap<>();
  private final Map<RunKey, PlanNode> unfinished = new HashMap<>();

  /** The sampled ends of the runs that have begun, ascending. */
  private final Map<PlanNode, double[]> ends = new HashMap<>();

  private final Map<Pool, OccupantTimes> occupantTimes = new HashMap<>();

  SlotWaits(Plan plan, RunSampler runSampler) {
    this.plan = plan;
    this.runSampler = runSampler;
    plan.crowdedPools()
        .forEach(
            (pool, occupancy) ->
                occupantTimes.put(pool, new OccupantTimes(plan.model(), occupancy, plan.now())));
    for (PlanNode node : plan.nodes()) {
      if (!node.finished()) {
        unfinished.putIfAbsent(plan.key(node), node);
      }
      if (!node.finished() && node.phase() != RunPhase.WAITING) {
        float[] times = new float[runSampler.samples()];
        runSampler.finish(node, times);
        ends.put(node, PlanSampler.sorted(times));
      }
    }
    IntStream.range(0, SCENARIOS).forEach(this::play);
  }

  @Nullable SlotWait of(PlanNode node) {
    return waits.get(node);
  }

  private void play(int scenario) {
    double chance = (scenario + 0.5) / SCENARIOS;
    SlotQueue queue = new SlotQueue(plan.nodes().size());
    plan.crowdedPools().forEach((pool, occupancy) -> addOccupants(queue, occupancy, chance));
    for (PlanNode node : plan.nodes()) {
      double[] sampled = ends.get(node);
      if (sampled != null) {
        queue.set(
            node.index(),
            new SlotQueue.SlotJob(
                null, 0, 0, 0, Quantiles.ofSorted(sampled, chance), new int[0], false));
      } else if (!node.finished()) {
        queue.set(node.index(), job(node));
      }
    }
    queue.play(0);
    for (PlanNode node : plan.nodes()) {
      Pool pool = plan.model().pools().of(node.task());
      if (pool != null && queue.waited(node.index()) > 0) {
        SlotWait wait = waits.computeIfAbsent(node, same -> new SlotWait(pool));
        wait.starts[scenario] = (float) queue.start(node.index());
        wait.seconds += scenario == SCENARIOS / 2 ? queue.waited(node.index()) : 0;
      }
    }
  }

  private SlotQueue.SlotJob job(PlanNode node) {
    Pool pool = plan.model().pools().of(node.task());
    // A run that a deadline sees in two ways is in the plan twice, but takes its slots once.
    boolean takesSlots =
        plan.crowdedPools().containsKey(pool) && unfinished.get(plan.key(node)) == node;
    long notBefore = node.ready(plan.now()) ? node.free() : Math.max(plan.now(), node.notBefore());
    return new SlotQueue.SlotJob(
        takesSlots ? pool : null,
        plan.model().slots(node.task()),
        (double) (notBefore - plan.now()),
        (double)
            Math.min(takesSlots ? LONGEST_DISPATCH : Long.MAX_VALUE, node.profile().usualWait()),
        runSampler.work().supposed(node),
        Arrays.stream(node.waitsOn()).mapToInt(PlanNode::index).toArray(),
        node.firstIsEnough());
  }

  private void addOccupants(SlotQueue queue, PoolOccupancy occupancy, double chance) {
    Pool pool = occupancy.pool();
    OccupantTimes times = requireNonNull(occupantTimes.get(pool));
    queue.setSize(pool, occupancy.size());
    for (PoolOccupancy.Occupant one : occupancy.running()) {
      double[] sampled = ends.get(nodeOf(one));
      queue.add(
          SlotQueue.SlotJob.alone(
              pool,
              one.slots(),
              Double.NEGATIVE_INFINITY,
              sampled != null ? Quantiles.ofSorted(sampled, chance) : times.left(one, chance)));
    }
    for (PoolOccupancy.Occupant one : occupancy.queued()) {
      if (nodeOf(one) == null) {
        queue.add(
            SlotQueue.SlotJob.alone(
                pool,
                one.slots(),
                (double) (one.attempt().opened() - plan.now()),
                times.left(one, chance)));
      }
    }
  }

  private @Nullable PlanNode nodeOf(PoolOccupancy.Occupant occupant) {
    return occupant.backfill()
        ? null
        : unfinished.get(new RunKey(occupant.attempt().task(), occupant.attempt().cycle()));
  }
}
