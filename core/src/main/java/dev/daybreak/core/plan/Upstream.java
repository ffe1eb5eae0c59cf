package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Rule;
import java.util.Arrays;
import java.util.function.Predicate;

/** What a run's inputs, once settled, mean for whom it waits for. */
final class Upstream {

  private Upstream() {}

  /** Applies the trigger rule: which inputs it still waits for, and when the others ended. */
  static void await(Node node, Rule rule) {
    boolean tolerant = rule.goesOnAfterFailure();
    long earliest = Long.MAX_VALUE;
    int open = 0;
    int doomed = 0;
    for (Node input : node.inputs) {
      if (input.finished() || (tolerant && input.doomed)) {
        long ended = Math.max(input.end, input.finished() ? NONE : input.inputsEnded);
        node.inputsEnded = Math.max(node.inputsEnded, ended);
        earliest = input.skipped() ? earliest : Math.min(earliest, ended);
      } else {
        open++;
        doomed += input.doomed ? 1 : 0;
      }
    }
    if (rule == Rule.ALWAYS || (rule.needsOnlyOne() && earliest != Long.MAX_VALUE)) {
      node.inputsEnded = rule == Rule.ALWAYS ? NONE : earliest;
      return;
    }
    node.firstIsEnough = rule.needsOnlyOne() && open > 0;
    node.doomed = node.firstIsEnough ? doomed == open : doomed > 0;
    boolean withoutDoomed = tolerant || (node.firstIsEnough && !node.doomed);
    node.waitsOn =
        open == node.inputs.length && !withoutDoomed
            ? node.inputs
            : open == 0
                ? Node.NO_NODES
                : filter(
                    node.inputs, input -> !input.finished() && !(withoutDoomed && input.doomed));
    if (node.doomed) {
      for (Node input : node.waitsOn) {
        node.inputsEnded =
            input.doomed
                ? Math.max(node.inputsEnded, Math.max(input.end, input.inputsEnded))
                : node.inputsEnded;
      }
    }
  }

  static Node[] filter(Node[] nodes, Predicate<Node> wanted) {
    Node[] kept = new Node[nodes.length];
    int count = 0;
    for (Node node : nodes) {
      if (wanted.test(node)) {
        kept[count++] = node;
      }
    }
    return Arrays.copyOf(kept, count);
  }
}
