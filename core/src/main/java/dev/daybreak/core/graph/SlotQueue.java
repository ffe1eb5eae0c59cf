package dev.daybreak.core.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Plays jobs that wait for each other and for slots in pools. Slots go to whichever job asked
 * first. Times are seconds.
 */
public final class SlotQueue {
  /**
   * One piece of work. It asks for its slots {@code delay} after its inputs have ended and {@code
   * notBefore} has come.
   *
   * @param pool null if it needs no slot
   * @param inputs the numbers of the jobs that it waits for; with {@code firstIsEnough}, for any
   *     one of them
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record SlotJob(
      @Nullable Pool pool,
      int slots,
      double notBefore,
      double delay,
      double duration,
      int[] inputs,
      boolean firstIsEnough) {
    public static SlotJob alone(Pool pool, int slots, double asksAt, double duration) {
      return new SlotJob(pool, slots, asksAt, 0, duration, new int[0], false);
    }
  }

  private record SlotRequest(double time, int job) {}

  private record Release(double time, int slots) {}

  /**
   * Requests are served in time order, so a pool only needs to know when its taken slots come free.
   */
  private static final class Slots {
    final PriorityQueue<Release> releases =
        new PriorityQueue<>(Comparator.comparingDouble(Release::time));
    int free;
    double lastStart = Double.NEGATIVE_INFINITY;

    Slots(int size) {
      free = size;
    }

    double take(double time, SlotJob job) {
      lastStart = Math.max(lastStart, time);
      while (free < job.slots() && !releases.isEmpty()) {
        Release release = releases.remove();
        lastStart = Math.max(lastStart, release.time());
        free += release.slots();
      }
      free -= job.slots();
      releases.add(new Release(lastStart + job.duration(), job.slots()));
      return lastStart;
    }
  }

  private final List<@Nullable SlotJob> jobs;
  private final Map<Pool, Slots> pools = new HashMap<>();
  private double[] starts = {};
  private double[] waited = {};

  /** Keeps the numbers below {@code numbered} for {@link #set}. */
  public SlotQueue(int numbered) {
    jobs = new ArrayList<>(Collections.nCopies(numbered, null));
  }

  public void setSize(Pool pool, int size) {
    pools.put(pool, new Slots(size));
  }

  public void set(int number, SlotJob job) {
    jobs.set(number, job);
  }

  /** Adds a job that no other waits for. */
  public void add(SlotJob job) {
    jobs.add(job);
  }

  /**
   * Plays every job. None starts before {@code from}, but one that asked earlier keeps its place in
   * the queue.
   */
  public void play(double from) {
    int count = jobs.size();
    starts = new double[count];
    waited = new double[count];
    int[] firstReader = new int[count + 1];
    int[] readers = readers(firstReader);
    int[] awaited = new int[count];
    double[] ready = new double[count];
    PriorityQueue<SlotRequest> requests =
        new PriorityQueue<>(
            Comparator.comparingDouble(SlotRequest::time).thenComparingInt(SlotRequest::job));
    for (int number = 0; number < count; number++) {
      SlotJob job = jobs.get(number);
      if (job != null) {
        awaited[number] =
            job.firstIsEnough() ? Math.min(1, job.inputs().length) : job.inputs().length;
        ready[number] = job.notBefore();
        if (awaited[number] == 0) {
          requests.add(new SlotRequest(job.notBefore() + job.delay(), number));
        }
      }
    }
    while (!requests.isEmpty()) {
      SlotRequest request = requests.remove();
      int number = request.job();
      SlotJob job = requireNonNull(jobs.get(number));
      Pool pool = job.pool();
      double asked = Math.max(from, request.time());
      starts[number] =
          pool == null || job.slots() == 0
              ? asked
              : pools.computeIfAbsent(pool, same -> new Slots(pool.size())).take(asked, job);
      waited[number] = starts[number] - asked;
      for (int link = firstReader[number]; link < firstReader[number + 1]; link++) {
        int reader = readers[link];
        ready[reader] = Math.max(ready[reader], starts[number] + job.duration());
        if (--awaited[reader] == 0) {
          requests.add(
              new SlotRequest(ready[reader] + requireNonNull(jobs.get(reader)).delay(), reader));
        }
      }
    }
  }

  /**
   * The jobs that wait for each job, one job's after another's. Fills in where each job's begin.
   */
  private int[] readers(int[] first) {
    for (SlotJob job : jobs) {
      for (int input : job == null ? new int[0] : job.inputs()) {
        first[input + 1]++;
      }
    }
    for (int number = 1; number < first.length; number++) {
      first[number] += first[number - 1];
    }
    int[] next = first.clone();
    int[] readers = new int[first[first.length - 1]];
    for (int number = 0; number < jobs.size(); number++) {
      SlotJob job = jobs.get(number);
      for (int input : job == null ? new int[0] : job.inputs()) {
        readers[next[input]++] = number;
      }
    }
    return readers;
  }

  public double start(int job) {
    return starts[job];
  }

  /** How long a job waited for its slots. */
  public double waited(int job) {
    return waited[job];
  }
}
