package dev.daybreak.core.forecast;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A run that a night's trouble is put down to.
 *
 * @param finding null if the trouble is over, or too small to be a finding
 * @param cost the seconds that it costs the night; 0 if only its finding speaks against it
 */
public record Cause(Node node, @Nullable Finding finding, long cost) {
  private static final double HEAVY_LOAD = 1.1;

  public Text text(Plan plan) {
    String name = plan.name(node);
    if (finding != null) {
      return Text.of("{0} {1}", "{0} {1}", name, finding.text());
    }
    if (plan.model().sensor(node.task())) {
      return Text.of(
          "{0} is a sensor, and its wait for something outside the graph costs {1}",
          "{0} 是等待节点，等待依赖图之外的条件耽误了 {1}", name, Text.length(cost));
    }
    Text what =
        node.failures() > 0
            ? Text.of("failed before", "失败过")
            : node.finished() ? Text.of("ended late", "结束得晚") : Text.of("is behind", "进度落后");
    return Text.of("{0} {1}, which costs {2}", "{0} {1}，耽误了 {2}", name, what, Text.length(cost));
  }

  /**
   * What is said in place of a cause. The {@code load} is a factor on an ordinary night's
   * durations.
   */
  static Text generalLoad(double load) {
    return load >= HEAVY_LOAD
        ? Text.of(
            "general load: tasks are taking {0}% longer than usual",
            "整体负载偏高：任务普遍比平时慢 {0}%", Math.round((load - 1) * 100))
        : Text.of(
            "no single task stands out: general load, or little slack", "没有哪个任务特别突出：整体负载偏高，或余量不足");
  }
}
