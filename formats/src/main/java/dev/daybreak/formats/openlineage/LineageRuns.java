package dev.daybreak.formats.openlineage;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.watch.port.source.RunError;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every known run, and what follows from all of them together: which are tasks, and their attempts.
 */
final class LineageRuns {
  private static final int DEEPEST = 20;
  static final Comparator<LineageRun> OLDEST_FIRST =
      Comparator.comparingLong(LineageRun::first).thenComparing(LineageRun::id);

  private final WallClock clock;
  private final Map<String, LineageRun> byId = new HashMap<>();
  private final Map<LineageJob, Set<String>> byJob = new HashMap<>();
  private final Map<String, Set<String>> byParent = new HashMap<>();
  private final Map<String, Set<LineageJob>> byName = new HashMap<>();

  /** For each task that a DAG lists, the DAG's job. */
  private final Map<LineageJob, LineageJob> dagOf = new HashMap<>();

  private final Map<LineageJob, Long> arrivals = new HashMap<>();
  private long lastArrival;

  LineageRuns(ZoneId zone) {
    clock = WallClock.of(zone);
  }

  @Nullable LineageRun get(String id) {
    return byId.get(id);
  }

  void put(LineageRun trace) {
    byId.put(trace.id(), trace);
    byJob.computeIfAbsent(trace.job(), job -> new HashSet<>()).add(trace.id());
    if (!trace.detail(LineageRun.PARENT).isEmpty()) {
      byParent
          .computeIfAbsent(trace.detail(LineageRun.PARENT), parent -> new HashSet<>(4))
          .add(trace.id());
    }
    listed(trace).forEach(task -> dagOf.put(task, trace.job()));
    arrivals.merge(trace.job(), trace.arrival(), Math::min);
    listed(trace).forEach(task -> arrivals.merge(task, trace.arrival(), Math::min));
    lastArrival = Math.max(lastArrival, trace.arrival());
    Stream.concat(Stream.of(trace.job()), listed(trace))
        .forEach(job -> byName.computeIfAbsent(job.name(), name -> new HashSet<>(2)).add(job));
  }

  static LineageJob task(LineageJob dag, String id) {
    return new LineageJob(dag.namespace(), dag.name() + "." + id);
  }

  private static Stream<LineageJob> listed(LineageRun dag) {
    return Stream.concat(dag.steps().keySet().stream(), dag.states().keySet().stream())
        .map(id -> task(dag.job(), id));
  }

  /** The jobs whose attempts or name may change when this run is added. */
  Set<LineageJob> touchedBy(LineageRun trace) {
    Set<LineageJob> jobs =
        Stream.of(
                Stream.of(trace.job()),
                listed(trace),
                descendants(trace).stream().map(LineageRun::job),
                ancestors(trace).filter(this::isTask).map(LineageRun::job))
            .flatMap(Function.identity())
            .collect(Collectors.toCollection(HashSet::new));
    List.copyOf(jobs).forEach(job -> jobs.addAll(byName.getOrDefault(job.name(), Set.of())));
    return jobs;
  }

  Set<LineageJob> jobs() {
    return byName.values().stream()
        .flatMap(Set::stream)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  Stream<LineageRun> of(LineageJob job) {
    return byJob.getOrDefault(job, Set.of()).stream().map(id -> requireNonNull(byId.get(id)));
  }

  Stream<LineageRun> children(LineageRun parent) {
    return byParent.getOrDefault(parent.id(), Set.of()).stream()
        .map(id -> requireNonNull(byId.get(id)));
  }

  private List<LineageRun> descendants(LineageRun trace) {
    return below(trace, child -> true);
  }

  private List<LineageRun> below(LineageRun trace, Predicate<LineageRun> wanted) {
    List<LineageRun> all = new ArrayList<>();
    List<LineageRun> level = List.of(trace);
    for (int depth = 0; depth < DEEPEST && !level.isEmpty(); depth++) {
      level = level.stream().flatMap(this::children).filter(wanted).toList();
      all.addAll(level);
    }
    return all;
  }

  private Stream<LineageRun> ancestors(LineageRun trace) {
    return Stream.iterate(trace, Objects::nonNull, one -> byId.get(one.detail(LineageRun.PARENT)))
        .skip(1)
        .limit(DEEPEST);
  }

  /** The run of the task that a dbt node ran inside, if that is known. */
  Optional<LineageRun> host(LineageRun trace) {
    return trace.dbtNode()
        ? ancestors(trace).filter(one -> !one.dbtNode() && isTask(one)).findFirst()
        : Optional.empty();
  }

  /**
   * A run together with the descendant runs that count as part of it, such as its Spark actions.
   */
  List<LineageRun> withFolded(LineageRun trace) {
    return Stream.concat(
            Stream.of(trace),
            below(trace, child -> child.dbtNode() || (!child.dag() && !isTask(child))).stream())
        .toList();
  }

  /**
   * Spark ends an application with COMPLETE whatever became of its actions. This is a failed action
   * that no later one made good.
   */
  private Optional<LineageRun> failedAction(LineageRun trace) {
    List<LineageRun> actions =
        trace.detail(LineageRun.KIND).isEmpty()
            ? children(trace)
                .filter(
                    child ->
                        child.detail("integration").equals("SPARK")
                            || child.job().name().startsWith(trace.job().name() + "."))
                .toList()
            : List.of();
    return actions.stream()
        .filter(
            action ->
                action.state().failure()
                    && actions.stream()
                        .noneMatch(
                            later ->
                                later.job().equals(action.job())
                                    && later.state() == AttemptState.SUCCESS
                                    && later.first() >= action.end()))
        .min(OLDEST_FIRST);
  }

  /** The errors of a job's failed runs among some that have just been reported. */
  Stream<RunError> errors(LineageJob job, Set<String> reported) {
    return of(job)
        .filter(
            trace ->
                trace.ran()
                    && isTask(trace)
                    && (reported.contains(trace.id())
                        || (trace.state().ended()
                            && children(trace).anyMatch(child -> reported.contains(child.id())))))
        .map(
            trace ->
                new RunError(
                    new RunKey(name(job), cycle(trace)),
                    trace.end(),
                    failedAction(trace).orElse(trace).detail(LineageRun.ERROR)))
        .filter(error -> !error.excerpt().isEmpty());
  }

  /** A DAG only contains tasks, and a Spark action is a part of the task that ran it. */
  boolean isTask(LineageRun trace) {
    LineageRun parent = byId.get(trace.detail(LineageRun.PARENT));
    return !trace.dag()
        && (trace.detail(LineageRun.PARENT).isEmpty()
            || trace.dbtNode()
            || trace.detail(LineageRun.KIND).equals("TASK")
            || (parent != null && parent.dag()));
  }

  boolean isTask(LineageJob job) {
    return dagOf.containsKey(job) || of(job).anyMatch(this::isTask);
  }

  /** A known job's place in the order of arrival, or the next place. */
  long arrivalOf(LineageJob job) {
    return arrivals.getOrDefault(job, lastArrival + 1);
  }

  /**
   * A job's task name. If several jobs have the same name, the first to arrive keeps it, since a
   * deadline may refer to it. The others are prefixed with their namespace.
   */
  String name(LineageJob job) {
    boolean taken =
        byName.getOrDefault(job.name(), Set.of()).stream()
            .anyMatch(
                other -> !other.equals(job) && arrivalOf(other) <= arrivalOf(job) && isTask(other));
    return taken ? job.namespace() + ":" + job.name() : job.name();
  }

  /**
   * A run's cycle is its nominal time, or its parent's. Only START events are sure to carry that.
   * Without one, the cycle is the date of the run.
   */
  Cycle cycle(LineageRun own) {
    LineageRun trace = host(own).orElse(own);
    LineageRun parent = byId.get(trace.detail(LineageRun.PARENT));
    long nominal = trace.nominal() != NONE || parent == null ? trace.nominal() : parent.nominal();
    return nominal != NONE
        ? Cycle.at(nominal)
        : Cycle.of(LocalDate.ofEpochDay(clock.day((parent != null ? parent : trace).first())));
  }

  Set<Attempt> attempts(LineageJob job) {
    String name = name(job);
    Map<List<Object>, Attempt> rows = new HashMap<>();
    Map<List<Object>, Integer> counts = new HashMap<>();
    Set<String> reported = new HashSet<>();
    for (LineageRun trace :
        of(job).filter(one -> one.ran() && isTask(one)).sorted(OLDEST_FIRST).toList()) {
      Cycle cycle = cycle(trace);
      LineageRun outer = host(trace).orElse(trace);
      LineageRun dag = byId.get(outer.detail(LineageRun.PARENT));
      int tried =
          trace.detail("try").matches("\\d{1,6}") ? Integer.parseInt(trace.detail("try")) : 1;
      int number =
          counts.merge(
              List.of(cycle, trace.detail("part")),
              Math.max(1, tried),
              (before, stated) -> Math.max(before + 1, stated));
      Attempt row =
          new Attempt(
              name,
              cycle,
              number,
              trace.detail("part"),
              state(trace, dag),
              trace.markedAt() != NONE && trigger(outer, dag) == Trigger.SCHEDULED
                  ? Trigger.MANUAL
                  : trigger(outer, dag),
              NONE,
              trace.start() == NONE && trace.state() == AttemptState.RUNNING
                  ? trace.first()
                  : trace.start(),
              trace.end(),
              NONE);
      // A task's end event may have been lost, so fall back on the DAG's last event, which says how
      // each task ended.
      AttemptState closing =
          dag == null || trace.dbtNode() || row.state().ended() || dag.end() < trace.first()
              ? null
              : closing(dag, job);
      rows.put(
          List.of(cycle, number, row.part()),
          closing == null || dag == null ? row : row.with(closing, row.start(), dag.end(), NONE));
      reported.add(trace.detail(LineageRun.PARENT));
    }
    for (LineageRun dag :
        dagOf.containsKey(job)
            ? of(requireNonNull(dagOf.get(job)))
                .filter(one -> !reported.contains(one.id()))
                .sorted(OLDEST_FIRST)
                .toList()
            : List.<LineageRun>of()) {
      AttemptState state = closing(dag, job);
      if (state != null) {
        rows.putIfAbsent(
            List.of(cycle(dag), 1, ""),
            new Attempt(
                name,
                cycle(dag),
                1,
                "",
                state,
                trigger(dag, null),
                NONE,
                NONE,
                state.failure() ? dag.end() : NONE,
                NONE));
      }
    }
    return Set.copyOf(rows.values());
  }

  private AttemptState state(LineageRun trace, @Nullable LineageRun dag) {
    if (trace.markedAt() != NONE) {
      return AttemptState.SUCCESS;
    }
    if (trace.state() != AttemptState.SUCCESS) {
      return trace.state();
    }
    // Airflow 3 also sends COMPLETE for a task that was skipped. Only the DAG's last event tells.
    boolean skipped =
        dag != null
            && dag.end() >= trace.end()
            && closing(dag, trace.job()) == AttemptState.SKIPPED;
    return skipped
        ? AttemptState.SKIPPED
        : failedAction(trace).isPresent() ? AttemptState.FAILED : AttemptState.SUCCESS;
  }

  private static @Nullable AttemptState closing(LineageRun dag, LineageJob task) {
    String id =
        task.name().startsWith(dag.job().name() + ".")
            ? task.name().substring(dag.job().name().length() + 1)
            : "";
    String state = dag.states().getOrDefault(id, "");
    return state.matches("success|failed|skipped") ? Vocabulary.STATES.parse(state) : null;
  }

  private static Trigger trigger(LineageRun trace, @Nullable LineageRun dag) {
    String type =
        trace.detail("type").isEmpty() && dag != null ? dag.detail("type") : trace.detail("type");
    // A type that a later Airflow adds is not taken as scheduled.
    return type.isEmpty() ? Trigger.SCHEDULED : Vocabulary.TRIGGERS.orElse(type, Trigger.MANUAL);
  }

  /** The name of the DAG that lists a task, if one does. */
  Optional<String> dagName(LineageJob task) {
    return Optional.ofNullable(dagOf.get(task)).map(LineageJob::name);
  }
}
