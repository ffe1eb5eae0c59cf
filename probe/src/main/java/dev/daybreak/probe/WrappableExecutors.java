package dev.daybreak.probe;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.regex.Pattern;

/**
 * Says which executors can be given a wrapper in place of a task. One that looks at its tasks, as a
 * priority queue does, would cast the wrapper and throw. So only those that are known not to are
 * wrapped.
 */
final class WrappableExecutors {
  private static final Set<Class<?>> FIFO_QUEUES =
      Set.of(
          ArrayBlockingQueue.class,
          LinkedBlockingQueue.class,
          LinkedBlockingDeque.class,
          LinkedTransferQueue.class,
          SynchronousQueue.class);

  /**
   * What the factories for a single thread, and for a thread per task, return in the JDKs so far.
   */
  private static final Pattern OF_FACTORIES =
      Pattern.compile(
          "java\\.util\\.concurrent\\.(ThreadPerTaskExecutor|Executors\\$((Finalizable|AutoShutdown)DelegatedExecutorService|DelegatedScheduledExecutorService))");

  /** A subclass that overrides one of these is given tasks. */
  private static final Pattern SEES_TASKS =
      Pattern.compile(
          "execute|submit|invoke.*|schedule.*|newTaskFor|decorateTask|(before|after)Execute");

  private WrappableExecutors() {}

  static boolean includes(ExecutorService executor) {
    Class<?> type = executor.getClass();
    for (; !type.getName().startsWith("java."); type = type.getSuperclass()) {
      if (Arrays.stream(type.getDeclaredMethods())
          .anyMatch(method -> SEES_TASKS.matcher(method.getName()).matches())) {
        return false;
      }
    }
    return type == ThreadPoolExecutor.class
        ? FIFO_QUEUES.contains(((ThreadPoolExecutor) executor).getQueue().getClass())
        : type == ScheduledThreadPoolExecutor.class
            || type == ForkJoinPool.class
            || OF_FACTORIES.matcher(type.getName()).matches();
  }
}
