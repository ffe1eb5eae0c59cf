package dev.daybreak.app.server;

import dev.daybreak.probe.Probe;
import dev.daybreak.watch.worker.WorkerLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The work that a server repeats beside its decisions, each job on a thread of its own. */
final class BackgroundJobs implements AutoCloseable {
  private static final long SECOND_MILLIS = 1000;

  private final Probe probe;
  private final Leadership leadership;
  private final List<WorkerLoop> loops = new ArrayList<>();
  private final List<LongSupplier> stepped = new ArrayList<>();

  BackgroundJobs(Probe probe, Leadership leadership) {
    this.probe = probe;
    this.leadership = leadership;
  }

  /** Adds a job that runs only on its own thread, and never from {@link #step}. */
  void whenStarted(String name, long everyMillis, Runnable work) {
    loops.add(new WorkerLoop(name, probe.stage(name), every(everyMillis, work)));
  }

  /** Adds a job that every server does. */
  void always(String name, long everySeconds, Runnable work) {
    add(name, every(everySeconds * SECOND_MILLIS, work));
  }

  /** Adds a job that only the leader does. */
  void asLeader(String name, long everySeconds, Runnable work) {
    add(name, () -> leadership.only(every(everySeconds * SECOND_MILLIS, work)));
  }

  private void add(String name, LongSupplier step) {
    stepped.add(step);
    loops.add(new WorkerLoop(name, probe.stage(name), step));
  }

  private static LongSupplier every(long millis, Runnable work) {
    return () -> {
      work.run();
      return millis;
    };
  }

  void start() {
    loops.forEach(WorkerLoop::start);
  }

  /** Does each job once on this thread, except for those that only a started server does. */
  void step() {
    stepped.forEach(WorkerLoop::once);
  }

  @Override
  public void close() {
    loops.forEach(WorkerLoop::close);
  }
}
