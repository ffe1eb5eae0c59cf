package dev.daybreak.core.forecast;

import dev.daybreak.core.plan.InputLinks;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.PlannedOccurrence;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the unfinished runs of a plan, all samples at once. A run's samples are released once
 * its last downstream run has read them, so memory grows with the graph's width and not its size.
 */
final class PlanSampler {
  /** Changes each sample in place, from the time a run's inputs end to the time the run ends. */
  interface Finisher {
    void finish(PlanNode node, float[] times);
  }

  private final Plan plan;
  private final int samples;
  private final Deque<float[]> spare = new ArrayDeque<>();

  PlanSampler(Plan plan, int samples) {
    this.plan = plan;
    this.samples = samples;
  }

  /**
   * Returns each occurrence's landing in every sample, in seconds from now, by occurrence index.
   *
   * @param sources the runs to play from; an occurrence downstream of none of them gets no entry
   */
  Map<Integer, float[]> play(
      List<PlannedOccurrence> plannedOccurrences, Predicate<PlanNode> sources, Finisher finisher) {
    int[] awaited = plan.awaitedBy(plannedOccurrences);
    InputLinks waits = plan.waits();
    int[] readers = new int[plan.nodes().size()];
    plannedOccurrences.forEach(
        planned -> planned.targets().forEach(target -> readers[target.index()]++));
    for (int index : awaited) {
      for (int link = waits.first(index); link < waits.first(index + 1); link++) {
        readers[waits.input(link)]++;
      }
    }
    float[][] ends = new float[readers.length][];
    for (int index : awaited) {
      PlanNode node = plan.nodes().get(index);
      float[] times = inputsEnd(node, ends, readers);
      if (times == null && sources.test(node)) {
        times = take();
        Arrays.fill(times, 0);
      }
      if (times != null) {
        finisher.finish(node, times);
        ends[node.index()] = times;
      }
    }
    Map<Integer, float[]> landings = new HashMap<>();
    for (PlannedOccurrence planned : plannedOccurrences) {
      for (PlanNode target : planned.targets()) {
        if (ends[target.index()] != null) {
          float[] landing = landings.computeIfAbsent(planned.index(), index -> new float[samples]);
          later(landing, ends[target.index()], landing);
        }
      }
    }
    return landings;
  }

  /** Combines a run's inputs, in an array that no other run still needs if there is one. */
  private float @Nullable [] inputsEnd(PlanNode node, float[][] ends, int[] readers) {
    float[] times = null;
    boolean borrowed = false;
    InputLinks waits = plan.waits();
    for (int link = waits.first(node.index()); link < waits.first(node.index() + 1); link++) {
      int input = waits.input(link);
      float[] end = ends[input];
      if (end == null) {
        continue;
      }
      boolean lastReader = --readers[input] == 0;
      if (times == null) {
        times = end;
        borrowed = !lastReader;
        continue;
      }
      float[] combined = !borrowed ? times : lastReader ? end : take();
      if (node.firstIsEnough()) {
        earlier(times, end, combined);
      } else {
        later(times, end, combined);
      }
      if (lastReader && !borrowed) {
        spare.push(end);
      }
      times = combined;
      borrowed = false;
    }
    if (times == null || !borrowed) {
      return times;
    }
    float[] copy = take();
    System.arraycopy(times, 0, copy, 0, samples);
    return copy;
  }

  private float[] take() {
    return spare.isEmpty() ? new float[samples] : spare.pop();
  }

  private static void later(float[] some, float[] others, float[] into) {
    for (int sample = 0; sample < into.length; sample++) {
      into[sample] = Math.max(some[sample], others[sample]);
    }
  }

  private static void earlier(float[] some, float[] others, float[] into) {
    for (int sample = 0; sample < into.length; sample++) {
      into[sample] = Math.min(some[sample], others[sample]);
    }
  }

  static double[] sorted(float[] times) {
    double[] sorted = new double[times.length];
    Arrays.setAll(sorted, sample -> times[sample]);
    Arrays.sort(sorted);
    return sorted;
  }
}
