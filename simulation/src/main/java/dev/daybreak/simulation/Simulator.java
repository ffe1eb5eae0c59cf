package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Runs jobs night after night. The same seed gives the same history on any machine. */
final class Simulator {
  private static final int RETRIES = 1;
  private static final long RETRY_DELAY = 3 * MINUTE;

  private final List<SimulatedJob> jobs;
  private final WallClock clock;
  private final Random random;
  private final List<Attempt> attempts = new ArrayList<>();

  /** The jobs must be listed upstream first. */
  Simulator(List<SimulatedJob> jobs, ZoneId zone, long seed) {
    this.jobs = jobs;
    clock = WallClock.of(zone);
    random = new Random(seed);
  }

  Graph graph() {
    Graph.Builder graph = new Graph.Builder();
    for (SimulatedJob job : jobs) {
      Schedule schedule =
          job.scheduled() == null ? null : new Schedule.At(job.scheduled().toSecondOfDay());
      graph.add(
          new Task(
              job.name(),
              job.owner(),
              schedule,
              null,
              RETRIES,
              "",
              false,
              TriggerRule.ALL_SUCCESS));
      job.upstream().forEach(upstream -> graph.add(Edge.of(upstream, job.name())));
    }
    return graph.build();
  }

  /** Runs one night, and returns when each job ended. */
  Map<String, Long> runNight(LocalDate date, double load, Map<String, Trouble> troubles) {
    Cycle cycle = Cycle.of(date);
    double volume = load * lognormal(0.05) * (Times.weekday(date.toEpochDay()) >= 5 ? 0.88 : 1);
    Map<String, Long> ends = new HashMap<>();
    for (SimulatedJob job : jobs) {
      long free =
          clock.instant(
              cycle.second() + (job.scheduled() == null ? 0 : job.scheduled().toSecondOfDay()));
      for (String upstream : job.upstream()) {
        free = Math.max(free, requireNonNull(ends.get(upstream)));
      }
      long start = free + Math.round(10 * lognormal(0.5));
      long work = Math.round(job.minutes() * MINUTE * volume * lognormal(job.noise()));
      ends.put(job.name(), run(job.name(), cycle, start, work, troubles.get(job.name())));
    }
    return ends;
  }

  private long run(String task, Cycle cycle, long start, long work, @Nullable Trouble trouble) {
    if (trouble == null) {
      return add(task, cycle, 1, AttemptState.SUCCESS, Trigger.SCHEDULED, start, work);
    }
    long pause = Math.round(trouble.size() * MINUTE);
    return switch (trouble.kind()) {
      case SLOW ->
          add(
              task,
              cycle,
              1,
              AttemptState.SUCCESS,
              Trigger.SCHEDULED,
              start,
              Math.round(work * trouble.size()));
      case LATE_START ->
          add(task, cycle, 1, AttemptState.SUCCESS, Trigger.SCHEDULED, start + pause, work);
      case FLAKY -> {
        long failed = add(task, cycle, 1, AttemptState.FAILED, Trigger.SCHEDULED, start, work / 3);
        yield add(
            task, cycle, 2, AttemptState.SUCCESS, Trigger.SCHEDULED, failed + RETRY_DELAY, work);
      }
      case BROKEN -> {
        long failed = add(task, cycle, 1, AttemptState.FAILED, Trigger.SCHEDULED, start, work / 3);
        failed =
            add(
                task,
                cycle,
                2,
                AttemptState.FAILED,
                Trigger.SCHEDULED,
                failed + RETRY_DELAY,
                work / 3);
        yield add(task, cycle, 3, AttemptState.SUCCESS, Trigger.MANUAL, failed + pause, work);
      }
    };
  }

  private long add(
      String task,
      Cycle cycle,
      int number,
      AttemptState state,
      Trigger trigger,
      long start,
      long length) {
    attempts.add(
        new Attempt(task, cycle, number, "", state, trigger, NONE, start, start + length, NONE));
    return start + length;
  }

  private double lognormal(double sigma) {
    return StrictMath.exp(random.nextGaussian() * sigma);
  }

  List<Attempt> attempts() {
    return attempts;
  }
}
