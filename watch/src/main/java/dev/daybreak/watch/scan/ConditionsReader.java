package dev.daybreak.watch.scan;

import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.watch.config.RuntimeConfig;
import dev.daybreak.watch.port.store.Hold;
import dev.daybreak.watch.port.store.Stores;
import java.util.Comparator;
import java.util.List;

/** Gathers what a server knows besides the runs: stale sources, holds and waivers. */
public record ConditionsReader(
    Stores stores, SourceHealthTracker sources, WatchedDeadlines watched) {

  /** What people have decided, which a command can change at any moment. */
  record HoldsAndWaivers(List<Hold> holds, List<Waiver> waivers) {}

  public Conditions read(RuntimeConfig config, long now) {
    return read(config, now, holdsAndWaivers(config, now), 0);
  }

  HoldsAndWaivers holdsAndWaivers(RuntimeConfig config, long now) {
    return new HoldsAndWaivers(
        stores.holds().active(), stores.waivers().since(now - config.keep()));
  }

  Conditions read(
      RuntimeConfig config, long now, HoldsAndWaivers holdsAndWaivers, int serialsUsed) {
    SourceHealthTracker.SourceHealth health = sources.read(config, now);
    List<Conditions.ActiveHold> holds =
        holdsAndWaivers.holds().stream()
            .filter(hold -> hold.isActive(now))
            .sorted(Comparator.comparingLong(Hold::since).reversed())
            .map(Hold::condition)
            .toList();
    return new Conditions(
        health.outages(),
        health.obstacles(),
        holds,
        watched.since(config.settings(), now),
        serialsUsed,
        new Waivers(holdsAndWaivers.waivers(), config.settings().deadlines()),
        config.diagnoses().streams());
  }
}
