package dev.daybreak.watch.query;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.history.History;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.watch.config.RuntimeConfig;
import dev.daybreak.watch.ingest.Ingest;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.watch.scan.ConditionsReader;
import dev.daybreak.watch.scan.HistorySnapshot;
import dev.daybreak.watch.scan.LiveModel;
import java.time.InstantSource;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * Gives pages, commands and reports their view of the runs, from the snapshots that the decision
 * loop publishes.
 */
public record Views(
    LiveModel history,
    ConditionsReader conditions,
    Ingest ingest,
    InstantSource clock,
    Supplier<RuntimeConfig> configs) {

  /**
   * Has every run that was committed before this call. Just after a new task, it may still have the
   * old graph.
   */
  public LiveView current() {
    return view(HistorySnapshot::rowsVersion);
  }

  /**
   * Also waits for any new model, so that a client finds the tasks and edges that it has just sent.
   */
  public LiveView complete() {
    return view(HistorySnapshot::modelVersion);
  }

  private LiveView view(ToLongFunction<HistorySnapshot> version) {
    long now = clock.instant().getEpochSecond();
    // Read the conditions before the runs. Otherwise a source could count as fresh while its newest
    // rows are missing.
    Conditions known = conditions.read(configs.get(), now);
    HistorySnapshot snapshot = snapshot(now, version);
    return new LiveView(
        new Situation(snapshot.models().get(), now, NONE, known),
        conditions.stores().pagingState().load(),
        snapshot.heldSince());
  }

  /** Only the model and the runs, which is cheaper than a view. */
  public FittedModel model() {
    return snapshot(clock.instant().getEpochSecond(), HistorySnapshot::modelVersion).models().get();
  }

  /** The newest snapshot, with every run that was committed before this call. */
  public HistorySnapshot snapshot() {
    return snapshot(clock.instant().getEpochSecond(), HistorySnapshot::rowsVersion);
  }

  private HistorySnapshot snapshot(long now, ToLongFunction<HistorySnapshot> version) {
    long wanted = ingest.version();
    return history.snapshot(now, snapshot -> version.applyAsLong(snapshot) >= wanted);
  }

  /** Reads the history since a cycle from the store, for days that are no longer in memory. */
  public History stored(long since) {
    RuntimeConfig config = configs.get();
    return SourceGraphs.history(
        config.settings(),
        config.naming(),
        ingest.sourceGraphs(),
        conditions.stores().runs().attemptsSince(since));
  }
}
