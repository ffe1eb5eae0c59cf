package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.PoolUse;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.statistics.Quantiles;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small warehouse whose one report is late for one planted cause. Each run's luck depends only on
 * the seed, the night and the task, so a change can be tried on the very same nights.
 */
public final class PlantedWarehouse {
  public static final String POOL = "etl";

  private static final int NIGHTS = 60;
  private static final int LAYERS = 8;
  private static final int WIDTH = 5;
  private static final int POOL_SIZE = 6;
  private static final long FIRST_START = 3 * HOUR;

  /** What makes the report late. */
  public enum PlantedCause {
    SOMETIMES_SLOW,
    SLOWER_FOR_GOOD,
    LATE_CLOCK,
    FLAKY,
    BACKFILL,
    TIGHT_DUE
  }

  private record PlantedJob(String name, double seconds, List<Integer> inputs) {}

  /** A job's request for a slot. The number after the last job's stands for a backfill run. */
  private record PlantedRequest(long at, int job) {}

  private final long seed;
  private final PlantedCause cause;
  private final List<PlantedJob> jobs = new ArrayList<>();
  private final int planted;
  private final int decoy;
  private final long due;
  private boolean troubled;
  private long clock;
  private long longestWork = Long.MAX_VALUE;
  private boolean fails = true;
  private int slots = POOL_SIZE;

  public PlantedWarehouse(long seed, PlantedCause cause) {
    this.seed = seed;
    this.cause = cause;
    Random random = new Random(seed);
    for (int job = 0; job < LAYERS * WIDTH; job++) {
      int above = job / WIDTH * WIDTH - WIDTH;
      jobs.add(
          new PlantedJob(
              "task" + job,
              Math.min(40, 8 * StrictMath.exp(0.6 * random.nextGaussian())) * MINUTE,
              above < 0
                  ? List.of()
                  : Stream.of(job - WIDTH, above + random.nextInt(WIDTH)).distinct().toList()));
    }
    // The decoy is slow and flaky too, but ends long before the report needs it.
    decoy = jobs.size();
    jobs.add(new PlantedJob("decoy", 6 * MINUTE, List.of()));
    jobs.add(
        new PlantedJob(
            "publish", 2 * MINUTE, IntStream.rangeClosed(decoy - WIDTH, decoy).boxed().toList()));
    long[] ends = night(0, new ArrayList<>());
    int onPath = jobs.size() - 1;
    for (int up = 2 + random.nextInt(LAYERS - 3); up > 0; up--) {
      onPath =
          Collections.max(
              jobs.get(onPath).inputs(), Comparator.comparingLong(input -> ends[input]));
    }
    planted = onPath;
    double landing =
        Quantiles.of(
            IntStream.range(0, NIGHTS)
                .mapToDouble(night -> (double) night(night, new ArrayList<>())[jobs.size() - 1])
                .toArray(),
            cause == PlantedCause.TIGHT_DUE ? 0.3 : 0.97);
    due = (long) Math.ceil(landing / MINUTE) * MINUTE;
    clock =
        cause != PlantedCause.LATE_CLOCK
            ? 0
            : Math.min(
                    due - MINUTE,
                    jobs.get(planted).inputs().stream()
                            .mapToLong(input -> ends[input])
                            .max()
                            .orElseThrow()
                        + 50 * MINUTE)
                / (5 * MINUTE)
                * 5
                * MINUTE;
    troubled = true;
  }

  public String plantedTask() {
    return jobs.get(planted).name();
  }

  // Each of these changes the planted task, or the pool.
  public void limitWork(long seconds) {
    longestWork = seconds;
  }

  public void startEarlier(long seconds) {
    clock -= seconds;
  }

  public void stopFailing() {
    fails = false;
  }

  public void resizePool(int size) {
    slots = size;
  }

  /** How many of the nights are late, with the due time moved by some seconds. */
  public long lateNights(long dueMovedBy) {
    return IntStream.range(0, NIGHTS)
        .filter(night -> night(night, new ArrayList<>())[jobs.size() - 1] > due + dueMovedBy)
        .count();
  }

  /**
   * The nights as a history. Without {@code statesPool}, its tasks do not say that they share a
   * pool.
   */
  public History history(boolean statesPool) {
    List<Attempt> rows = new ArrayList<>();
    IntStream.range(0, NIGHTS).forEach(night -> night(night, rows));
    Graph.Builder graph = new Graph.Builder();
    for (int job = 0; job < jobs.size(); job++) {
      PlantedJob one = jobs.get(job);
      Schedule schedule = clockOf(job) == 0 ? null : new Schedule.At((int) clockOf(job));
      graph.add(
          new Task(one.name(), "", schedule, null, 1, "", false, TriggerRule.ALL_SUCCESS)
              .withPool(statesPool ? new PoolUse(POOL, 1, slots) : PoolUse.NONE));
      one.inputs().forEach(input -> graph.add(Edge.of(jobs.get(input).name(), one.name())));
    }
    return new History(
        Settings.of(
            ZoneOffset.UTC,
            List.of(
                Deadline.of("report", "publish", LocalTime.ofSecondOfDay(due), ZoneOffset.UTC))),
        graph.build(),
        rows);
  }

  private long clockOf(int job) {
    return jobs.get(job).inputs().isEmpty() ? FIRST_START : job == planted ? clock : 0;
  }

  private SplittableRandom luck(int night, int job) {
    return new SplittableRandom((seed * 1000 + night) * 1000 + job);
  }

  /** Runs one night, first come first served. Returns each job's end in seconds after midnight. */
  private long[] night(int night, List<Attempt> rows) {
    long[] ends = new long[jobs.size()];
    Queue<PlantedRequest> requests =
        new PriorityQueue<>(
            Comparator.comparingLong(PlantedRequest::at).thenComparingInt(PlantedRequest::job));
    Queue<Long> freeFrom = new PriorityQueue<>(Collections.nCopies(slots, 0L));
    IntStream.range(0, jobs.size())
        .filter(job -> jobs.get(job).inputs().isEmpty())
        .forEach(job -> requests.add(new PlantedRequest(FIRST_START, job)));
    SplittableRandom backfill = luck(night, jobs.size());
    if (troubled && cause == PlantedCause.BACKFILL && backfill.nextDouble() < 0.25) {
      requests.addAll(
          Collections.nCopies(
              POOL_SIZE - backfill.nextInt(2),
              new PlantedRequest(
                  FIRST_START - backfill.nextLong(10 * MINUTE, 150 * MINUTE), jobs.size())));
    }
    long backfillLength = backfill.nextLong(200 * MINUTE, 260 * MINUTE);
    for (PlantedRequest request = requests.poll(); request != null; request = requests.poll()) {
      long start = Math.max(request.at(), freeFrom.remove());
      int job = request.job();
      if (job == jobs.size()) {
        freeFrom.add(
            add(
                rows,
                decoy,
                night,
                rows.size(),
                AttemptState.SUCCESS,
                Trigger.BACKFILL,
                start,
                backfillLength + backfill.nextLong(5 * MINUTE)));
        continue;
      }
      ends[job] = run(night, job, start + 5, rows);
      freeFrom.add(ends[job]);
      for (int next = job + 1; next < jobs.size(); next++) {
        List<Integer> inputs = jobs.get(next).inputs();
        if (inputs.contains(job) && inputs.stream().allMatch(input -> ends[input] > 0)) {
          requests.add(
              new PlantedRequest(
                  inputs.stream().mapToLong(input -> ends[input]).reduce(clockOf(next), Math::max),
                  next));
        }
      }
    }
    return ends;
  }

  private long run(int night, int job, long start, List<Attempt> rows) {
    SplittableRandom luck = luck(night, job);
    long work = Math.round(jobs.get(job).seconds() * StrictMath.exp(0.12 * luck.nextGaussian()));
    boolean unlucky = luck.nextDouble() < 0.25;
    long extra = luck.nextLong(20 * MINUTE, 50 * MINUTE);
    boolean own = troubled && job == planted;
    if (own
        && ((cause == PlantedCause.SOMETIMES_SLOW && unlucky)
            || (cause == PlantedCause.SLOWER_FOR_GOOD && night >= NIGHTS / 3))) {
      work += extra;
    }
    work = own ? Math.min(work, longestWork) : job == decoy && night % 3 == 0 ? 4 * work : work;
    if (unlucky && (job == decoy || (own && fails && cause == PlantedCause.FLAKY))) {
      long failed =
          add(
              rows,
              job,
              night,
              1,
              AttemptState.FAILED,
              Trigger.SCHEDULED,
              start,
              job == decoy ? 10 * MINUTE : extra);
      return add(
          rows, job, night, 2, AttemptState.SUCCESS, Trigger.SCHEDULED, failed + MINUTE, work);
    }
    return add(rows, job, night, 1, AttemptState.SUCCESS, Trigger.SCHEDULED, start, work);
  }

  /** A backfill reloads the night before, and its {@code number} only tells its attempts apart. */
  private long add(
      List<Attempt> rows,
      int job,
      int night,
      int number,
      AttemptState state,
      Trigger trigger,
      long start,
      long length) {
    LocalDate date = Warehouse.FIRST_NIGHT.plusDays(night);
    long midnight = date.toEpochDay() * DAY;
    rows.add(
        new Attempt(
            jobs.get(job).name(),
            Cycle.of(trigger == Trigger.BACKFILL ? date.minusDays(1) : date),
            trigger == Trigger.BACKFILL ? number + 2 : number,
            "",
            state,
            trigger,
            NONE,
            midnight + start,
            midnight + start + length,
            NONE));
    return start + length;
  }
}
