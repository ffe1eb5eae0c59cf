package dev.daybreak.probe;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** The figures of an executor whose tasks cannot be wrapped, as far as it keeps any itself. */
final class PoolCounts extends MeteredExecutor {

  PoolCounts(String kind, String name, ExecutorService executor) {
    super(kind, name, executor);
  }

  @Override
  Map<String, Long> figures() {
    Map<String, Long> figures = new LinkedHashMap<>();
    ExecutorService alive = executor.get();
    if (alive instanceof ThreadPoolExecutor && !(alive instanceof ScheduledExecutorService)) {
      ThreadPoolExecutor pool = (ThreadPoolExecutor) alive;
      long completed = pool.getCompletedTaskCount();
      long running = pool.getActiveCount();
      figures.put("pending", (long) pool.getQueue().size());
      figures.put("started", completed + running);
      figures.put("completed", completed);
      figures.put("unobserved", completed);
      figures.put("running", running);
    }
    figures.put("creationTime", created);
    return figures;
  }
}
