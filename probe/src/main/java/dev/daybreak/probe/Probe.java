package dev.daybreak.probe;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Measures one job's executors and stages. It starts no thread until asked to export, and its own
 * faults never reach the job.
 *
 * <pre>{@code
 * Probe probe = new Probe("loader");
 * ExecutorService pool = probe.executor("export", Executors.newFixedThreadPool(4));
 * probe.pushTo(URI.create("http://127.0.0.1:8484"), token, Duration.ofSeconds(10));
 * }</pre>
 */
public final class Probe implements AutoCloseable {
  private static final long SWEEP_MILLIS = 5000;

  /** Is told when an executor or stage is added or removed. */
  interface Export {
    void add(Metered metered);

    void remove(Metered metered);
  }

  private final String job;
  private final Set<String> off =
      new HashSet<>(
          Arrays.asList(System.getProperty("daybreak.probe.off", "").split("\\s*,\\s*", -1)));
  private final Map<String, Metered> metered = new LinkedHashMap<>();
  private final List<Export> exports = new ArrayList<>();
  private final LongAdder faults = new LongAdder();
  private @Nullable ScheduledExecutorService background;
  private boolean closed;

  /** The job's name is the one that Daybreak's configuration knows it by. */
  public Probe(String job) {
    this.job = requireNonNull(job);
  }

  /**
   * Makes later calls return an executor of this name unwrapped, so that it has no overhead. The
   * system property daybreak.probe.off lists more.
   */
  public synchronized Probe withoutStatistics(String executor) {
    off.add(executor);
    return this;
  }

  /**
   * Use the result in place of the executor. A {@link ThreadPoolExecutor}'s rejection handler is
   * wrapped too, so set that first. An executor that looks at its tasks, as one with a priority
   * queue does, comes back unchanged, and shows only the figures that it keeps itself.
   */
  public synchronized ExecutorService executor(String name, ExecutorService executor) {
    ExecutorCounts counts = counts("executor", name, executor);
    return counts == null ? executor : new ProbedExecutor(executor, counts, this::sweep);
  }

  /** As {@link #executor}. A task's intended delay is no part of its start latency. */
  public synchronized ScheduledExecutorService scheduledExecutor(
      String name, ScheduledExecutorService executor) {
    ExecutorCounts counts = counts("scheduledExecutor", name, executor);
    return counts == null ? executor : new ProbedScheduler(executor, counts, this::sweep);
  }

  /**
   * Registers an executor's counters, and returns null if it is not to be wrapped. A name that is
   * already in use gets a suffix such as -2.
   */
  private @Nullable ExecutorCounts counts(String kind, String name, ExecutorService executor) {
    if (off.contains(name)) {
      return null;
    }
    sweep();
    String free = name;
    for (int number = 2; metered.containsKey(kind + " " + free); number++) {
      free = name + "-" + number;
    }
    if (WrappableExecutors.includes(executor)) {
      return add(new ExecutorCounts(kind, free, executor));
    }
    add(new PoolCounts(kind, free, executor));
    return null;
  }

  /** The stage of this name, which is made when first asked for. */
  public synchronized Stage stage(String name) {
    Metered known = metered.get("stage " + name);
    return known != null ? (Stage) known : add(new Stage(name, System::nanoTime));
  }

  private <T extends Metered> T add(T one) {
    if (!closed) {
      metered.put(one.kind + " " + one.name, one);
      exports.forEach(export -> guarded(() -> export.add(one)));
    }
    return one;
  }

  /**
   * Use the result in place of the queue. Waiting to put is back pressure on the first stage, and
   * waiting to take is idleness of the second.
   */
  public <T> BlockingQueue<T> queue(BlockingQueue<T> queue, String from, String to) {
    stage(to).inputs.add(from);
    return new ProbedQueue<>(queue, stage(from), stage(to));
  }

  /**
   * Each executor's and stage's figures, under a key such as "executor export". Times are
   * milliseconds.
   */
  public Map<String, Map<String, Long>> figures() {
    Map<String, Map<String, Long>> all = new LinkedHashMap<>();
    current().forEach(one -> all.put(one.kind + " " + one.name, one.figures()));
    return all;
  }

  /** The figures for a log, each as {@code [name=export,unit=count,metric=executor.pending]=0}. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Metered one : current()) {
      String name = one.name.replaceAll("[\\\\,=\\]]", "\\\\$0").replaceAll("\\p{Cntrl}", " ");
      one.figures()
          .forEach(
              (figure, value) ->
                  lines.add(
                      "[name="
                          + name
                          + ",unit="
                          + Metered.unit(figure)
                          + ",metric="
                          + one.kind
                          + "."
                          + figure
                          + "]="
                          + value));
    }
    return lines;
  }

  /** Registers a bean for each executor and stage, under dev.daybreak.probe. */
  public Probe exportToJmx() {
    export(new JmxExport(job));
    return this;
  }

  /**
   * Sends the figures to a Daybreak server at an interval. They are totals, so a failed push loses
   * nothing and none is queued.
   */
  public Probe pushTo(URI server, String token, Duration every) {
    Push push = new Push(job, server, token);
    repeat(() -> push.send(current()), Math.max(1, every.toMillis()));
    return this;
  }

  /** How many exports and pushes have failed. */
  public long faults() {
    return faults.sum();
  }

  synchronized void export(Export export) {
    current().forEach(one -> guarded(() -> export.add(one)));
    exports.add(export);
    repeat(this::sweep, SWEEP_MILLIS);
  }

  private synchronized void repeat(Runnable work, long millis) {
    if (background == null && !closed) {
      background =
          Executors.newSingleThreadScheduledExecutor(
              run -> {
                Thread thread = new Thread(run, "daybreak-probe");
                thread.setDaemon(true);
                return thread;
              });
    }
    if (background != null) {
      Future<?> unused =
          background.scheduleWithFixedDelay(
              () -> guarded(work), millis, millis, TimeUnit.MILLISECONDS);
    }
  }

  private void guarded(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError e) {
      faults.increment();
      System.getLogger(Probe.class.getName())
          .log(
              faults.sum() == 1 ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
              "The probe could not export: " + e);
    }
  }

  private synchronized List<Metered> current() {
    sweep();
    return List.copyOf(metered.values());
  }

  private synchronized void sweep() {
    removeIf(Metered::gone);
  }

  private void removeIf(Predicate<Metered> unwanted) {
    for (Metered one : List.copyOf(metered.values())) {
      if (unwanted.test(one)) {
        metered.remove(one.kind + " " + one.name);
        exports.forEach(export -> guarded(() -> export.remove(one)));
      }
    }
  }

  /** Ends the exports. Wrapped executors and queues go on working. */
  @Override
  public synchronized void close() {
    closed = true;
    removeIf(any -> true);
    if (background != null) {
      background.shutdownNow();
    }
    background = null;
  }
}
