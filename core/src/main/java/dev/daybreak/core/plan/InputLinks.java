package dev.daybreak.core.plan;

import java.util.Arrays;

/**
 * For each node of a plan, the indexes of some of its inputs. Plain arrays are used because a large
 * plan's nodes do not fit in the CPU cache.
 */
public final class InputLinks {
  private int[] firsts = new int[64];
  private int[] inputs = new int[64];
  private int nodes;

  InputLinks() {}

  void add(PlanNode[] some) {
    int next = firsts[nodes++];
    firsts = nodes < firsts.length ? firsts : Arrays.copyOf(firsts, 2 * nodes);
    inputs =
        next + some.length <= inputs.length
            ? inputs
            : Arrays.copyOf(inputs, 2 * (next + some.length));
    for (PlanNode input : some) {
      inputs[next++] = input.index;
    }
    firsts[nodes] = next;
  }

  /** A node's links are numbered from this, up to but not including the next node's first. */
  public int first(int node) {
    return firsts[node];
  }

  public int input(int link) {
    return inputs[link];
  }
}
