package dev.daybreak.app.server;

import dev.daybreak.probe.Stage;
import dev.daybreak.watch.diagnosis.EnginePoller;
import dev.daybreak.watch.worker.WorkerLoop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;

/**
 * One worker for each named entry of the configuration, each on a thread of its own, so that one
 * that hangs holds up no other.
 */
final class WorkerGroup<E, W> implements AutoCloseable {
  private record RunningWorker<E, W>(E entry, W worker, WorkerLoop loop) {}

  private final String kind;
  private final Stage stage;
  private final BiFunction<String, E, W> newWorker;
  private final ToLongBiFunction<E, W> step;
  private final Map<String, RunningWorker<E, W>> members = new ConcurrentSkipListMap<>();
  private volatile boolean started;

  /** The {@code step} returns the milliseconds to sleep for. */
  WorkerGroup(
      String kind, Stage stage, BiFunction<String, E, W> newWorker, ToLongBiFunction<E, W> step) {
    this.kind = kind;
    this.stage = stage;
    this.newWorker = newWorker;
    this.step = step;
  }

  /**
   * Starts and stops workers to match the entries. A worker whose entry has not changed keeps
   * running.
   */
  void reconcile(Map<String, E> entries) {
    members.forEach(
        (name, member) -> {
          if (!member.entry().equals(entries.get(name))) {
            member.loop().close();
            if (member.worker() instanceof EnginePoller enginePoller) {
              enginePoller.close();
            }
            members.remove(name);
          }
        });
    entries.forEach(
        (name, entry) -> {
          if (!members.containsKey(name)) {
            W worker = newWorker.apply(name, entry);
            WorkerLoop loop =
                new WorkerLoop(kind + " " + name, stage, () -> step.applyAsLong(entry, worker));
            members.put(name, new RunningWorker<>(entry, worker, started ? loop.start() : loop));
          }
        });
  }

  void start() {
    started = true;
    members.values().forEach(member -> member.loop().start());
  }

  List<W> workers() {
    return members.values().stream().map(RunningWorker::worker).toList();
  }

  /** Has each worker take one step, on this thread. */
  void step() {
    members
        .values()
        .forEach(
            member -> WorkerLoop.once(() -> step.applyAsLong(member.entry(), member.worker())));
  }

  void wake() {
    members.values().forEach(member -> member.loop().wake());
  }

  @Override
  public void close() {
    reconcile(Map.of());
  }
}
