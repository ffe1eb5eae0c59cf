package dev.daybreak.core.forecast;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ForecastPhrase;
import dev.daybreak.messages.Text;
import org.jspecify.annotations.Nullable;

/**
 * The run that is blamed for an occurrence's trouble.
 *
 * @param finding null if the trouble is over, or too small to be a finding
 * @param cost the seconds by which it delays the occurrence; 0 if it is blamed only for its finding
 */
public record Cause(PlanNode node, @Nullable Finding finding, long cost) {
  private static final double HEAVY_LOAD = 1.1;

  public Text text(Plan plan) {
    String name = plan.name(node);
    if (finding != null) {
      return CommonPhrase.NAME_AND_STATE.text(name, finding.text());
    }
    if (plan.model().sensor(node.task())) {
      return ForecastPhrase.SENSOR_COSTS.text(name, TimeText.length(cost));
    }
    if (cost == 0 && node.failures() > 0) {
      return ForecastPhrase.RUNS_AGAIN.text(name);
    }
    Text what =
        node.failures() > 0
            ? ForecastPhrase.FAILED_BEFORE.text()
            : node.finished() ? ForecastPhrase.ENDED_LATE.text() : ForecastPhrase.BEHIND.text();
    return ForecastPhrase.TASK_COSTS.text(name, what, TimeText.length(cost));
  }

  /** The text to show when no run is to blame. {@code load} is a factor on ordinary durations. */
  static Text generalLoad(double load) {
    return load >= HEAVY_LOAD
        ? ForecastPhrase.GENERAL_LOAD.text(Math.round((load - 1) * 100))
        : ForecastPhrase.NO_CULPRIT.text();
  }
}
