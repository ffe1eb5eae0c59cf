package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.forecast.PathStep;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.watch.query.LiveView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The what-if form, which assumes a duration for one task and shows how each deadline's forecast
 * would change.
 *
 * @param tasks the unfinished tasks of the critical path
 * @param moves null if nothing was asked
 */
public record WhatIfForm(List<String> tasks, @Nullable List<Move> moves) {
  private static final int MOST_TASKS = 200;

  public record Move(Occurrence occurrence, Estimate before, Estimate after) {}

  static WhatIfForm of(PageRequest request, LiveView view, List<PathStep> path) {
    List<String> tasks =
        path.stream()
            .filter(step -> step.phase() != RunPhase.FINISHED)
            .map(step -> step.run().task())
            .distinct()
            .limit(MOST_TASKS)
            .toList();
    int task = view.graph().id(request.get("task"));
    if (tasks.isEmpty() || request.get("takes").isEmpty() || task < 0) {
      return new WhatIfForm(tasks, null);
    }
    List<WhatIf> supposed = List.of(WhatIf.parse(request.get("task"), request.get("takes")));
    Situation situation = view.situation();
    Policy policy = situation.settings().paging().policy();
    List<Move> moves = new ArrayList<>();
    for (PlannedOccurrence planned : situation.plan().occurrences()) {
      if (planned.open()
          && view.graph().ancestry(planned.occurrence().deadline().tasks()).get(task)) {
        Forecaster other = situation.forecasterOf(planned.occurrence(), policy, supposed);
        Estimate before = situation.forecaster(policy).estimate(planned);
        Estimate after = other.forecast(other.plan().occurrences().get(0)).estimate();
        if (before != null && after != null) {
          moves.add(new Move(planned.occurrence(), before, after));
        }
      }
    }
    return new WhatIfForm(tasks, moves);
  }
}
