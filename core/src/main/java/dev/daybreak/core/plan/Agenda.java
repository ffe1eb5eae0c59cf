package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.core.usual.Model;
import dev.daybreak.core.usual.Usual;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Says which nights each deadline has, and which runs each night promises. */
public final class Agenda {
  /** How far to either side of an instant a night counts as tonight's. */
  public static final long TONIGHT = 12 * HOUR;

  /** How many of a deadline's older nights that never landed are still followed. */
  public static final int MOST_OPEN_NIGHTS = 35;

  private static final long EARLIEST_DUE_BEFORE_LANDING = 6 * HOUR;

  /**
   * A stated days_after beyond this counts from the cycle's own date, however the cycle is named.
   */
  private static final int MOST_DAYS_AFTER_RUN = 2;

  /** One of a deadline's tasks. */
  public record Promise(String deadline, String task) {}

  private final Model model;
  private final Map<Promise, Integer> inferred = new HashMap<>();

  private final Map<Promise, Integer> settled;

  /** The {@code settled} days after are those that a server inferred earlier, and holds to. */
  public Agenda(Model model, Map<Promise, Integer> settled) {
    this.settled = settled;
    this.model = model;
    for (Deadline deadline : model.settings().deadlines()) {
      deadline
          .tasks()
          .forEach(task -> inferred.put(new Promise(deadline.name(), task), infer(deadline, task)));
    }
  }

  /** How many days after the date of a task's cycle the deadline is due. */
  public int daysAfter(Deadline deadline, String task) {
    return deadline.daysAfter() != null
        ? deadline.daysAfter()
        : settled.getOrDefault(
            new Promise(deadline.name(), task), inferredDaysAfter(deadline, task));
  }

  /** The same as history alone would have it, whatever the settings say. */
  public int inferredDaysAfter(Deadline deadline, String task) {
    return inferred.getOrDefault(new Promise(deadline.name(), task), 0);
  }

  private int infer(Deadline deadline, String name) {
    int task = model.graph().id(name);
    if (task < 0) {
      return 0;
    }
    TaskSchedule rhythm = model.schedules().of(task);
    TaskRuns runs = model.schedules().runs(task);
    long recent = rhythm.latest(model.fittedAt(), runs);
    long day =
        recent == NONE ? rhythm.clock().day(model.fittedAt()) : rhythm.day(rhythm.anchor(recent));
    long[] cycles = rhythm.anchoredOn(day, runs);
    long cycle = cycles.length == 0 ? rhythm.dayBegins(day) : cycles[cycles.length - 1];
    Usual usual = model.profile(task, cycle).usual();
    if (usual == null && !model.hasOrigin(task)) {
      return 0;
    }
    long laterThan =
        model.origin(task, cycle) + (usual == null ? 0 : usual.end() - EARLIEST_DUE_BEFORE_LANDING);
    long sinceDueOnCycleDate =
        deadline.clock().wall(laterThan) - day * DAY - deadline.due().toSecondOfDay();
    return (int) Math.floorDiv(sinceDueOnCycleDate, DAY) + 1;
  }

  /** The night that is due on a date, or null if the deadline does not apply then. */
  public @Nullable Occurrence occurrence(Deadline deadline, long day) {
    WorkingDays days = deadline.days();
    LocalDate date = LocalDate.ofEpochDay(day);
    if (days != null && !days.includes(date)) {
      return null;
    }
    List<Occurrence.Target> targets = new ArrayList<>();
    for (String name : deadline.tasks()) {
      int task = model.graph().id(name);
      for (long cycle : task < 0 ? new long[] {day * DAY} : cycles(deadline, task, date)) {
        targets.add(new Occurrence.Target(name, task, cycle));
      }
    }
    return targets.isEmpty() ? null : new Occurrence(deadline, day, deadline.dueOn(day), targets);
  }

  private long[] cycles(Deadline deadline, int task, LocalDate dueDate) {
    long day = dueDate.toEpochDay() - daysAfter(deadline, model.graph().name(task));
    TaskSchedule rhythm = model.schedules().of(task);
    TaskRuns runs = model.schedules().runs(task);
    long[] expected = rhythm.anchoredOn(day, runs);
    if (deadline.daysAfter() != null && deadline.daysAfter() > MOST_DAYS_AFTER_RUN) {
      expected = rhythm.on(day, runs);
    }
    WorkingDays days = deadline.days();
    // With nothing to say on which days the task runs, silence must not read as a day off.
    boolean promisedAnyway =
        days == null
            ? !rhythm.regular() && !rhythm.irregular()
            : !rhythm.regular() || days.workdays().contains(dueDate);
    if (expected.length > 0 || !promisedAnyway) {
      return expected;
    }
    long last = rhythm.dayBegins(day + 1) - 1;
    int byHand = runs.floor(last);
    if (byHand >= 0 && runs.cycle(byHand) >= rhythm.dayBegins(day)) {
      return new long[] {runs.cycle(byHand)};
    }
    return new long[] {rhythm.dated() ? day * DAY : (rhythm.dayBegins(day) + last + 1) / 2};
  }

  /** The nights due from one instant to another, both included, in order of due. */
  public List<Occurrence> between(long from, long to) {
    return between(from, deadline -> to);
  }

  /** The same, with an end for each deadline. */
  public List<Occurrence> between(long from, ToLongFunction<Deadline> end) {
    List<Occurrence> nights = new ArrayList<>();
    for (Deadline deadline : model.settings().deadlines()) {
      long to = end.applyAsLong(deadline);
      if (from > to) {
        // A history that has not begun begins at an instant that has no date.
        continue;
      }
      for (long day = deadline.clock().day(from) - 1; day <= deadline.clock().day(to); day++) {
        long due = deadline.dueOn(day);
        Occurrence occurrence = due < from || due > to ? null : occurrence(deadline, day);
        if (occurrence != null) {
          nights.add(occurrence);
        }
      }
    }
    nights.sort(Comparator.comparingLong(Occurrence::due));
    return nights;
  }
}
