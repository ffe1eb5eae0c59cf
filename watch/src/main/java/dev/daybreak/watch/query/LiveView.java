package dev.daybreak.watch.query;

import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.PagingState;

/**
 * The state at one instant, for one reader. Reading it blocks no other thread.
 *
 * @param heldSince the earliest cycle from which it has every run
 */
public record LiveView(Situation situation, PagingState pagingState, long heldSince) {
  public Graph graph() {
    return situation.fit().model().graph();
  }

  /** Why Daybreak calls for each open occurrence, or does not. */
  public Decision explain() {
    return Decider.decide(situation, situation.settings().paging().policy(), pagingState);
  }
}
