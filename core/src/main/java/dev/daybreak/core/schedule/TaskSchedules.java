package dev.daybreak.core.schedule;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.Shift;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Every task's rhythm, learned at one instant, and the rule for which upstream runs a run needs.
 */
public final class TaskSchedules {
  private static final long DAYS_READ = 92;
  private static final int FEWEST_CYCLES = 6;

  /** An expected run this much older than the run that waits for it is no longer waited for. */
  public static final long LONGEST_WAIT = 400 * DAY;

  private final Graph graph;
  private final Runs runs;
  private final ZoneId zone;
  private final long learnedAt;
  private final BitSet promised = new BitSet();
  private final BitSet unseen = new BitSet();
  private final TaskSchedule[] schedules;
  private final TaskRuns[] taskRuns;
  private final boolean[] sameCycle;
  private boolean commonlyDated = true;
  private int commonLag;

  public TaskSchedules(Settings settings, Graph graph, Runs runs, long now) {
    this.graph = graph;
    this.runs = runs;
    this.zone = settings.zone();
    this.learnedAt = now;
    settings.promisedTasks().stream()
        .mapToInt(graph::id)
        .filter(task -> task >= 0)
        .forEach(promised::set);
    taskRuns = new TaskRuns[graph.size()];
    Arrays.setAll(taskRuns, task -> runs.of(graph.name(task)));
    IntStream.range(0, graph.size())
        .filter(task -> taskRuns[task].size() == 0)
        .forEach(unseen::set);
    learnNaming();
    schedules = new TaskSchedule[graph.size()];
    Workweeks workweeks = new Workweeks(settings, graph);
    for (int task = 0; task < graph.size(); task++) {
      TaskSchedule rhythm = learn(task);
      rhythm.learnNaming(taskRuns[task]);
      schedules[task] =
          workweeks.apply(
              task,
              rhythm,
              taskRuns[task],
              graph.task(task).schedule() instanceof Schedule.Cron,
              now);
    }
    sameCycle = new boolean[graph.edgeCount()];
    for (int task = 0; task < graph.size(); task++) {
      for (int edge = graph.firstEdge(task); edge < graph.endEdge(task); edge++) {
        int upstream = graph.upstream(edge);
        sameCycle[edge] =
            graph.edge(edge).plain()
                && taskRuns[task].size() > 0
                && schedules[task].dated()
                && taskRuns[upstream].size() > 0
                && schedules[upstream].everyDate();
      }
    }
  }

  /** How most tasks name their cycles, for those that have a schedule and have not run yet. */
  private void learnNaming() {
    int timed = 0;
    LongStream.Builder lags = LongStream.builder();
    for (int task = 0; task < graph.size(); task++) {
      if (taskRuns[task].size() == 0) {
        continue;
      }
      Run last = taskRuns[task].get(taskRuns[task].size() - 1);
      if (!last.cycle().dated()) {
        timed++;
      } else if (last.scheduled() && last.firstStart() != NONE) {
        lags.add(clock(task).day(last.firstStart()) - Times.day(last.cycle().second()));
      }
    }
    long[] sorted = lags.build().sorted().toArray();
    commonlyDated = sorted.length >= timed;
    commonLag = sorted.length == 0 ? 0 : (int) sorted[(sorted.length - 1) / 2];
  }

  private WallClock clock(int task) {
    return WallClock.of(Objects.requireNonNullElse(graph.task(task).zone(), zone));
  }

  private TaskSchedule learn(int task) {
    TaskRuns own = taskRuns[task];
    WallClock clock = clock(task);
    Schedule schedule = graph.task(task).schedule();
    long[] cycles = scheduledCycles(own);
    boolean dated = own.size() == 0 || own.get(own.size() - 1).cycle().dated();
    if (schedule != null && !(schedule instanceof Schedule.Unscheduled)) {
      long today = clock.day(learnedAt);
      dated = own.size() > 0 ? dated : commonlyDated && !StatedRhythm.severalADay(schedule, today);
      StatedRhythm stated = new StatedRhythm(schedule, clock, own, cycles, dated);
      return dated ? stated.dated(commonLag) : stated.timed(today);
    }
    boolean onDemand = schedule != null && graph.isRoot(task) && !promised.get(task);
    if (cycles.length == 0 || onDemand) {
      return new TaskSchedule(clock, dated, null, null, cycles.length);
    }
    // One run in a long history may be a monthly task's; in a history of a day or two it is not.
    boolean young = learnedAt - 3 * DAY < runs.firstTime();
    return new TaskSchedule(
        clock,
        dated,
        LearnedPulse.of(cycles, dated, clock, young || promised.get(task)),
        null,
        cycles.length);
  }

  private static long[] scheduledCycles(TaskRuns own) {
    long[] cycles = new long[own.size()];
    int first = cycles.length;
    for (int i = own.size() - 1; i >= 0; i--) {
      if (cycles.length - first >= FEWEST_CYCLES
          && own.cycle(i) < cycles[cycles.length - 1] - DAYS_READ * DAY) {
        break;
      }
      if (own.get(i).scheduled()) {
        cycles[--first] = own.cycle(i);
      }
    }
    return Arrays.copyOfRange(cycles, first, cycles.length);
  }

  public Graph graph() {
    return graph;
  }

  public Runs runs() {
    return runs;
  }

  public TaskRuns runs(int task) {
    if (unseen.get(task)) {
      // A task's first run shows whether its cycles are dates, which cannot wait for the next fit.
      TaskRuns own = runs.of(graph.name(task));
      if (own.size() > 0) {
        taskRuns[task] = own;
        unseen.clear(task);
        schedules[task] = firstSeen(task, own);
      }
    }
    return taskRuns[task];
  }

  /** Takes nothing from the runs but the form of their cycles, so it is the same whenever asked. */
  private TaskSchedule firstSeen(int task, TaskRuns own) {
    boolean dated = own.get(0).cycle().dated();
    Schedule schedule = graph.task(task).schedule();
    if (schedule == null || schedule instanceof Schedule.Unscheduled) {
      return new TaskSchedule(clock(task), dated, null, null, 0);
    }
    StatedRhythm stated =
        new StatedRhythm(schedule, clock(task), TaskRuns.EMPTY, new long[0], dated);
    return dated ? stated.dated(commonLag) : stated.timed(clock(task).day(learnedAt));
  }

  public TaskSchedule of(int task) {
    if (unseen.get(task)) {
      runs(task);
    }
    return schedules[task];
  }

  /** Whether a task has neither runs nor a schedule, so that nothing can be known of it. */
  public boolean external(int task) {
    return runs(task).size() == 0 && !schedules[task].regular();
  }

  /**
   * Whether an edge always joins the runs of one date. Most do, and walks are faster for knowing.
   */
  public boolean sameCycle(int edge) {
    return sameCycle[edge];
  }

  /** Passes on the cycle of each upstream run that a run waits for through one edge. */
  public void inputs(int task, long cycle, int edgeNumber, LongConsumer input) {
    if (sameCycle[edgeNumber]) {
      input.accept(cycle);
      return;
    }
    int upstream = graph.upstream(edgeNumber);
    Edge edge = graph.edge(edgeNumber);
    TaskSchedule own = of(task);
    TaskSchedule other = of(upstream);
    TaskRuns theirs = runs(upstream);
    long upTo = upTo(own, other, cycle, edge.offset());
    if (external(upstream)) {
      // On a first night no task has run yet, and a failure further up must still be seen.
      if (runs(task).size() == 0 && !graph.isRoot(upstream) && edge.offset().nominal() >= 0) {
        input.accept(Times.day(upTo) * DAY);
      }
      return;
    }
    long after = NONE;
    if (edge.span().nominal() > 0) {
      after =
          other.dated()
              ? upTo - edge.span().nominal()
              : edge.span().negated().addTo(upTo, own.clock());
    } else if (own.dated() && !other.dated()) {
      after = upTo(own, other, cycle - DAY, edge.offset());
    }
    long[] several = after == NONE ? null : other.between(after, upTo, theirs);
    if (several != null && (several.length > 0 || edge.span().nominal() > 0)) {
      Arrays.stream(several).filter(one -> upstream != task || one != cycle).forEach(input);
      return;
    }
    long latest = other.latest(upTo, theirs);
    if (latest != NONE && latest > upTo - LONGEST_WAIT) {
      input.accept(latest);
    }
  }

  /** A cycle plus an offset, in the upstream task's terms. A date reaches to its last second. */
  private static long upTo(TaskSchedule own, TaskSchedule other, long cycle, Shift offset) {
    if (own.dated()) {
      return other.dated()
          ? cycle + offset.nominal()
          : own.clock().instant(cycle + DAY + offset.days() * DAY) + offset.seconds() - 1;
    }
    long instant = offset.addTo(cycle, own.clock());
    return other.dated() ? other.clock().wall(instant) : instant;
  }
}
