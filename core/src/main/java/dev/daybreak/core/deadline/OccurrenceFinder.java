package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.ForecastPhrase;
import dev.daybreak.messages.Text;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which occurrences each deadline has, and which runs each occurrence promises. */
public final class OccurrenceFinder {
  /** How far to either side of an instant a daily deadline's occurrence counts as current. */
  public static final long CURRENT_SPAN = 12 * HOUR;

  private final Model model;
  private final DeadlineFacts deadlineFacts;
  private final LandingEvidence evidence;
  private final IdentityHashMap<Deadline, List<TaskOccurrences>> byDeadline =
      new IdentityHashMap<>();

  public OccurrenceFinder(Model model, DeadlineFacts deadlineFacts) {
    this(model, deadlineFacts, new LandingEvidence(model));
  }

  /** A finder for one thread that reads a snapshot of this one's model. */
  public OccurrenceFinder over(Model snapshot) {
    return new OccurrenceFinder(snapshot, deadlineFacts, evidence.over(snapshot));
  }

  private OccurrenceFinder(Model model, DeadlineFacts deadlineFacts, LandingEvidence evidence) {
    this.model = model;
    this.deadlineFacts = deadlineFacts;
    this.evidence = evidence;
    model.settings().deadlines().forEach(deadline -> byDeadline.put(deadline, read(deadline)));
  }

  public Model model() {
    return model;
  }

  public LandingEvidence evidence() {
    return evidence;
  }

  private List<TaskOccurrences> of(Deadline deadline) {
    List<TaskOccurrences> known = byDeadline.get(deadline);
    return known != null ? known : read(deadline);
  }

  private List<TaskOccurrences> read(Deadline deadline) {
    return deadline.tasks().stream().map(task -> read(deadline, task)).toList();
  }

  private TaskOccurrences read(Deadline deadline, String name) {
    int task = model.graph().id(name);
    if (task < 0) {
      return new UnknownTaskOccurrences(
          deadline,
          name,
          deadlineFacts.watchedSince().getOrDefault(deadline.name(), model.fittedAt()));
    }
    PromisedTask promised = new PromisedTask(deadline, task, model, deadlineFacts);
    if (deadline.timing() instanceof Timing.Due due) {
      return new DueOccurrences(
          promised, due, deadlineFacts.settledGaps().get(new DeadlineTask(deadline.name(), name)));
    }
    return deadline.timing() instanceof Timing.Within
        ? new WithinOccurrences(promised)
        : new FreshOccurrences(promised, evidence);
  }

  /** How far to either side of an instant a deadline's occurrences count as current. */
  public long span(Deadline deadline) {
    long step =
        deadline.timing() instanceof Timing.Due
            ? 0
            : schedules(deadline).mapToLong(TaskSchedule::step).min().orElse(DAY);
    return deadline.timing() instanceof Timing.Fresh
        ? CURRENT_SPAN
        : Math.min(CURRENT_SPAN, Math.max(step, deadline.window()));
  }

  private Stream<TaskSchedule> schedules(Deadline deadline) {
    return deadline.tasks().stream()
        .map(model.graph()::id)
        .filter(task -> task >= 0)
        .map(model.schedules()::of);
  }

  /** A deadline's occurrences due from one instant to another, both included, in order. */
  public List<Occurrence> between(Deadline deadline, long from, long to) {
    List<TaskOccurrences> tasks = of(deadline);
    if (from > to) {
      return List.of();
    }
    if (tasks.size() == 1 && deadline.timing() instanceof Timing.Due) {
      return tasks.get(0).between(from, to);
    }
    Map<Long, List<Occurrence.Target>> byDue = new TreeMap<>();
    tasks.forEach(
        task ->
            task.between(from, to)
                .forEach(
                    one ->
                        byDue
                            .computeIfAbsent(one.due(), same -> new ArrayList<>())
                            .addAll(one.targets())));
    if (deadline.timing() instanceof Timing.Fresh && tasks.size() > 1) {
      // While one task is stale, later landings of the other tasks do not meet the deadline.
      List<Long> open =
          tasks.stream().map(task -> task.nextDue(to)).filter(due -> due != NONE).sorted().toList();
      byDue.keySet().removeIf(due -> !open.isEmpty() && due > open.get(0) && !open.contains(due));
    }
    return byDue.entrySet().stream()
        .map(one -> new Occurrence(deadline, one.getKey(), one.getValue()))
        .toList();
  }

  /** The occurrences of all deadlines between two instants, both included, in order of due time. */
  public List<Occurrence> between(long from, long to) {
    return model.settings().deadlines().stream()
        .flatMap(deadline -> between(deadline, from, to).stream())
        .sorted(Comparator.comparingLong(Occurrence::due))
        .toList();
  }

  /** The occurrence that is due at an instant, or null. */
  public @Nullable Occurrence at(Deadline deadline, long due) {
    return between(deadline, due, due).stream().findFirst().orElse(null);
  }

  /** A deadline's occurrences due from one instant up to another, newest first, read as needed. */
  public Iterable<Occurrence> newestFirst(Deadline deadline, long from, long until) {
    long oldest =
        Math.max(
            from,
            Math.min(
                model.schedules().changes().firstTime(),
                deadlineFacts.watchedSince().getOrDefault(deadline.name(), until)));
    long first = Math.min(DAY, 2 * span(deadline));
    return () ->
        Stream.iterate(
                new long[] {until - first, until},
                range -> range[1] > oldest,
                range -> new long[] {range[0] - 2 * (range[1] - range[0]), range[0]})
            .flatMap(
                range -> {
                  List<Occurrence> some =
                      new ArrayList<>(between(deadline, Math.max(oldest, range[0]), range[1] - 1));
                  Collections.reverse(some);
                  return some.stream();
                })
            .iterator();
  }

  /** The occurrences of a {@code fresh} deadline that wait for a landing, one for each task. */
  public List<Occurrence> awaitingRefresh(Deadline deadline) {
    return of(deadline).stream()
        .mapToLong(task -> task.nextDue(model.fittedAt()))
        .filter(due -> due != NONE)
        .sorted()
        .distinct()
        .mapToObj(due -> at(deadline, due))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The first occurrence after an instant that can be foreseen, or null. */
  public @Nullable Occurrence next(Deadline deadline, long time) {
    long due =
        of(deadline).stream().mapToLong(task -> task.nextDue(time)).reduce(NONE, Times::earlier);
    return due == NONE ? null : at(deadline, due);
  }

  /**
   * One step of an occurrence's report, as if it had a deadline of its own.
   *
   * @param by the step is due at the instance of this time that is nearest to the report's due;
   *     null if it is due together with the report
   */
  public Occurrence stepOf(Occurrence report, String name, @Nullable LocalTime by) {
    Deadline own = report.deadline();
    long due =
        by == null
            ? report.due()
            : Recurrence.onDays(day -> true, new int[] {by.toSecondOfDay()}, own.clock())
                .nearest(report.due());
    Timing.Due timing =
        Timing.Due.at(LocalTime.ofSecondOfDay(Math.floorMod(own.clock().wall(due), DAY)));
    Deadline step =
        new Deadline(
            own.name(),
            List.of(name),
            timing,
            own.zone(),
            null,
            null,
            own.notice(),
            own.allowFailedUpstream());
    int task = model.graph().id(name);
    if (task < 0) {
      return new Occurrence(
          step, due, List.of(new Occurrence.Target(name, task, due, due, List.of(), true)));
    }
    PromisedTask promised = new PromisedTask(step, task, model, deadlineFacts);
    List<Occurrence.Target> targets =
        report.targets().stream()
            .filter(
                target ->
                    target.task() >= 0
                        && promised.schedule.sharesPipelineWith(
                            model.schedules().of(target.task())))
            .map(
                target ->
                    new Occurrence.Target(
                        name,
                        task,
                        target.cycle(),
                        target.firing(),
                        target.candidates(),
                        target.supposed()))
            .distinct()
            .toList();
    // A step in the report's own pipeline uses the report's cycles. Other steps are matched by
    // time.
    return targets.isEmpty()
        ? new DueOccurrences(promised, timing, null).needed(due)
        : new Occurrence(step, due, targets);
  }

  /** Whether an occurrence was already past, with no run, when its schedule was changed. */
  public boolean predatesSchedule(Occurrence occurrence) {
    return occurrence.due()
            < deadlineFacts.schedulesChanged().getOrDefault(occurrence.deadline().name(), NONE)
        && !(occurrence.deadline().timing() instanceof Timing.Fresh)
        && occurrence.targets().stream()
            .anyMatch(
                target ->
                    target.task() >= 0
                        && !model.schedules().of(target.task()).firingOf(target.cycle()).seen());
  }

  /** Why a deadline cannot be watched although its tasks are known; empty if it can. */
  public Text neverFires(Deadline deadline) {
    for (String name : deadline.tasks()) {
      int task = model.graph().id(name);
      TaskSchedule schedule = task < 0 ? null : model.schedules().of(task);
      if (schedule != null && schedule.neverFires()) {
        return ForecastPhrase.SCHEDULE_NEVER_FIRES.text(
            name, requireNonNull(schedule.stated()).text());
      }
    }
    return Text.EMPTY;
  }

  /** Stands in for a deadline that has no occurrence to show, so that no list leaves it out. */
  public Occurrence placeholder(Deadline deadline, long now) {
    long due =
        deadline.timing() instanceof Timing.Due timing
            ? DueTimes.of(deadline, timing).applying().after(now)
            : NONE;
    Text why = neverFires(deadline);
    return new Occurrence(
        deadline,
        due != NONE ? due : deadline.clock().instant((deadline.clock().day(now) + 1) * DAY),
        List.of(),
        !why.isEmpty() ? why : ForecastPhrase.NEXT_RUN_UNKNOWN.text());
  }

  /**
   * How a task's latest firing was assigned to a due time.
   *
   * @param due the one that it was given to, before days off are skipped
   * @param dueByClock the one that history alone would give it to
   * @param countedFrom the epoch day that days_after counts from
   */
  public record Assignment(long firing, long due, long dueByClock, long countedFrom) {}

  /**
   * How the task's latest firing was assigned; null unless the deadline has {@code due} and the
   * task has fired.
   */
  public @Nullable Assignment assignment(Deadline deadline, String name) {
    int task = model.graph().id(name);
    long firing = task < 0 ? NONE : model.schedules().of(task).latest(model.fittedAt());
    return firing != NONE
            && of(deadline).get(deadline.tasks().indexOf(name)) instanceof DueOccurrences dues
        ? new Assignment(
            firing, dues.dueOf(firing), dues.dueByClock(firing), dues.countedFrom(firing))
        : null;
  }
}
