package dev.daybreak.core.diagnosis;

import java.util.Map;

/**
 * One member's figures for one executor at one time, under the names that Hazelcast gives them.
 * What is not kept is absent: with statistics off, all but the pool's queueSize,
 * remainingQueueCapacity and maximumPoolSize.
 *
 * @param kind executor, scheduledExecutor or durableExecutor
 * @param at in milliseconds
 */
public record ExecutorTotals(
    String kind, String name, String member, long at, Map<String, Long> figures) {

  long get(String figure) {
    return figures.getOrDefault(figure, 0L);
  }

  boolean scheduled() {
    return kind.equals("scheduledExecutor");
  }

  /**
   * How many tasks are ready but have no thread. A scheduler's pending count is not used, because
   * it includes tasks that are not due yet.
   */
  long waiting() {
    return scheduled() || !figures.containsKey("pending")
        ? get("queueSize") + get("overdue")
        : get("pending");
  }

  /**
   * How many tasks are running. Hazelcast does not report it. There a cancelled task of a plain
   * executor may have started without completing, so for those this is a lower bound.
   */
  long running() {
    return figures.getOrDefault(
        "running",
        Math.max(0, get("started") - get("completed") - (scheduled() ? 0 : get("cancelled"))));
  }

  boolean has(String figure) {
    return figures.containsKey(figure);
  }

  /** Whether no task has started or ended since an earlier reading. */
  public boolean unmovedSince(ExecutorTotals before) {
    return continues(before)
        && get("started") == before.get("started")
        && get("completed") == before.get("completed");
  }

  /** Whether the executor has not been restarted since an earlier reading. */
  boolean continues(ExecutorTotals before) {
    return get("creationTime") == before.get("creationTime")
        && get("started") >= before.get("started");
  }
}
