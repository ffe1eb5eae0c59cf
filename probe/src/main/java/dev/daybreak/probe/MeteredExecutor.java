package dev.daybreak.probe;

import java.lang.ref.WeakReference;
import java.util.concurrent.ExecutorService;

/** An executor's figures, which last as long as it does. */
abstract class MeteredExecutor extends Metered {
  final long created = System.currentTimeMillis();

  // Weak, so that an executor which the job no longer uses can be garbage collected.
  final WeakReference<ExecutorService> executor;

  MeteredExecutor(String kind, String name, ExecutorService executor) {
    super(kind, name);
    this.executor = new WeakReference<>(executor);
  }

  @Override
  final boolean gone() {
    ExecutorService alive = executor.get();
    return alive == null || alive.isTerminated();
  }
}
