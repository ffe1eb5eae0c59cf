package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.plan.PlanNode;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.Text;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a person means by a name, a part of one, or an incident's id. */
record NameLookup(Situation situation, PagingState pagingState) {
  private static final int MOST_OFFERED = 8;

  Graph graph() {
    return situation.fit().model().graph();
  }

  static String among(String typed, List<String> names) {
    if (typed.isEmpty()) {
      throw new CommandRefusal(CommandPhrase.ADD_A_NAME.text());
    }
    String wanted = typed.toLowerCase(Locale.ROOT);
    List<String> found =
        Stream.<Predicate<String>>of(
                typed::equals,
                wanted::equalsIgnoreCase,
                name -> name.toLowerCase(Locale.ROOT).contains(wanted))
            .map(test -> names.stream().filter(test).toList())
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElseThrow(
                () -> new CommandRefusal(CommandPhrase.NOTHING_NAMED_LIKE.text(Text.quote(typed))));
    if (found.size() > 1) {
      throw new CommandRefusal(
          CommandPhrase.WHICH_ONE.text(
              Text.lines(Text.atMost(MOST_OFFERED, found.stream().map(Text::plain).toList()))));
    }
    return found.get(0);
  }

  Deadline deadline(String typed) {
    List<Deadline> all = situation.settings().deadlines();
    List<String> names = all.stream().map(Deadline::name).toList();
    return all.get(names.indexOf(among(typed, names)));
  }

  /**
   * Whether a name means a deadline. A task's whole name comes first, then a deadline's, then their
   * parts.
   */
  private boolean namesDeadline(String typed) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    List<String> deadlines =
        situation.settings().deadlines().stream()
            .map(one -> one.name().toLowerCase(Locale.ROOT))
            .toList();
    return !typed.isEmpty()
        && graph().id(typed) < 0
        && (deadlines.contains(wanted)
            || (deadlines.stream().anyMatch(name -> name.contains(wanted))
                && graph().names().stream()
                    .noneMatch(name -> name.toLowerCase(Locale.ROOT).contains(wanted))));
  }

  /**
   * The current culprits of an incident's occurrences, which may differ from the one that its page
   * named.
   */
  private Stream<RunKey> culprits(Incident incident) {
    List<RunKey> current =
        incident.occurrences().isEmpty()
            ? List.of()
            : situation.listed().stream()
                .filter(one -> incident.occurrences().containsKey(one.key()))
                .map(one -> situation.forecast(one).culprit())
                .filter(Objects::nonNull)
                .toList();
    return current.isEmpty() || current.contains(incident.culprit())
        ? Stream.ofNullable(incident.culprit())
        : current.stream();
  }

  /**
   * Finds the run that a person means: a task's name, optionally followed by a cycle. Empty text,
   * an incident's id or a deadline's name means the culprit.
   */
  RunKey run(String typed) {
    if (namesDeadline(typed)) {
      Deadline deadline = deadline(typed);
      return Optional.ofNullable(
              situation.forecast(situation.representativeOccurrence(deadline)).culprit())
          .orElseThrow(
              () -> new CommandRefusal(CommandPhrase.NO_CULPRIT_NOW.text(deadline.name())));
    }
    List<RunKey> culprits =
        pagingState.incidents().stream()
            .filter(incident -> typed.isEmpty() || incident.id().equals(typed))
            .flatMap(this::culprits)
            .distinct()
            .toList();
    if (culprits.size() > 1 && !typed.isEmpty()) {
      throw new CommandRefusal(
          CommandPhrase.WHICH_ONE.text(
              Text.lines(Text.atMost(MOST_OFFERED, culprits.stream().map(this::name).toList()))));
    }
    if (culprits.size() == 1 && graph().id(culprits.get(0).task()) >= 0) {
      return culprits.get(0);
    }
    if (typed.matches("\\d{8}-\\d{6}-\\d+")) {
      throw new CommandRefusal(CommandPhrase.INCIDENT_OVER_NO_CULPRIT.text());
    }
    int space = typed.lastIndexOf(' ');
    boolean withCycle =
        space > 0
            && graph().id(typed) < 0
            && typed.substring(space + 1).matches("\\d{4}-\\d\\d-\\d\\d(T.*)?");
    int task =
        graph().id(among(withCycle ? typed.substring(0, space).strip() : typed, graph().names()));
    TaskSchedule taskSchedule = situation.fit().model().schedules().of(task);
    return new RunKey(
        graph().name(task),
        taskSchedule.cycle(withCycle ? stated(task, typed.substring(space + 1)) : current(task)));
  }

  private long stated(int task, String text) {
    TaskSchedules schedules = situation.fit().model().schedules();
    try {
      if (text.contains("T") && !schedules.of(task).dated()) {
        return OffsetDateTime.parse(text).toEpochSecond();
      }
      long day = LocalDate.parse(text).toEpochDay();
      long[] cycles =
          schedules.of(task).dated()
              ? new long[] {day * DAY}
              : schedules
                  .of(task)
                  .cyclesBetween(
                      schedules.of(task).clock().instant(day * DAY) - 1,
                      schedules.of(task).clock().instant((day + 1) * DAY) - 1);
      if (cycles.length == 1) {
        return cycles[0];
      }
    } catch (DateTimeParseException e) {
      throw new CommandRefusal(CommandPhrase.CYCLE_UNREADABLE.text());
    }
    throw new CommandRefusal(CommandPhrase.CYCLE_AMBIGUOUS.text());
  }

  /**
   * The cycle that a task's name means when none is typed: a run in trouble first, then one that is
   * waiting, otherwise the latest.
   */
  private long current(int task) {
    TaskRuns runs = situation.fit().model().schedules().runs(task);
    Optional<PlanNode> awaited =
        situation.plan().nodes().stream()
            .filter(
                node ->
                    node.task() == task
                        && !node.finished()
                        && (node.attempt() != null
                            || node.origin()
                                <= situation.now()
                                    + (runs.size() == 0
                                        ? DAY
                                        : situation.fit().model().schedules().of(task).step() / 4)))
            .min(
                Comparator.<PlanNode, Boolean>comparing(
                        node ->
                            node.phase() != RunPhase.STOPPED && node.phase() != RunPhase.RETRYING)
                    .thenComparing(node -> !node.active(situation.now()))
                    .thenComparingLong(PlanNode::cycle));
    return awaited
        .map(PlanNode::cycle)
        .or(
            () ->
                IntStream.iterate(runs.size() - 1, i -> i >= 0, i -> i - 1)
                    .filter(i -> runs.get(i).current() != null)
                    .mapToObj(runs::cycle)
                    .findFirst())
        .orElseThrow(() -> new CommandRefusal(CommandPhrase.NO_RUN.text(graph().name(task))));
  }

  Text name(RunKey run) {
    return run.words(situation.settings().clock());
  }

  Text time(long instant) {
    return instant == NONE
        ? Text.plain("-")
        : TimeText.at(situation.settings().clock(), instant, situation.now());
  }

  static Text state(@Nullable Attempt attempt) {
    return attempt == null ? CommandPhrase.NOT_CREATED.text() : attempt.state().words();
  }
}
