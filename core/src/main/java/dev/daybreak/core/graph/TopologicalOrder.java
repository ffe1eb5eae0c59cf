package dev.daybreak.core.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The tasks in an order that puts upstream ones first, and the loops that make that impossible. An
 * edge with a negative offset leads to an earlier cycle, so it closes no loop.
 */
public final class TopologicalOrder {
  private static final int MOST_LOOPS = 10;

  private final int[] order;
  private final List<List<String>> loops = new ArrayList<>();

  public TopologicalOrder(Graph graph) {
    order = new int[graph.size()];
    int[] stack = new int[graph.size()];
    int[] nextEdge = new int[graph.size()];
    BitSet seen = new BitSet();
    boolean[] onStack = new boolean[graph.size()];
    int placed = 0;
    for (int root = 0; root < graph.size(); root = seen.nextClearBit(root)) {
      int depth = 0;
      stack[0] = root;
      while (depth >= 0) {
        int task = stack[depth];
        if (!seen.get(task)) {
          seen.set(task);
          onStack[task] = true;
          nextEdge[task] = graph.firstEdge(task);
        }
        if (nextEdge[task] == graph.endEdge(task)) {
          onStack[task] = false;
          order[placed++] = task;
          depth--;
          continue;
        }
        int edge = nextEdge[task]++;
        int upstream = graph.upstream(edge);
        if (graph.edge(edge).offset().nominal() < 0) {
          continue;
        }
        if (!seen.get(upstream)) {
          stack[++depth] = upstream;
        } else if (onStack[upstream] && loops.size() < MOST_LOOPS) {
          loops.add(loop(graph, stack, depth, upstream));
        }
      }
    }
  }

  private static List<String> loop(Graph graph, int[] stack, int depth, int first) {
    List<String> names = new ArrayList<>(List.of(graph.name(first)));
    for (int i = depth; stack[i] != first; i--) {
      names.add(graph.name(stack[i]));
    }
    names.add(graph.name(first));
    return names;
  }

  public int[] upstreamFirst() {
    return order.clone();
  }

  /** Up to ten loops, each from upstream to downstream and ending with the task it began with. */
  public List<List<String>> loops() {
    return List.copyOf(loops);
  }
}
