package dev.daybreak.watch.ingest;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Saves the attempts that a job has reported itself, and fills in what it left to the server. */
public final class ReportedRuns {

  /**
   * A job that starts within this many seconds of a scheduled time counts as started for that time.
   */
  private static final long SKEW = 2 * MINUTE;

  /**
   * One attempt as it was reported.
   *
   * @param toNumber whether it takes the next free number
   * @param toDate whether its cycle is the date on which it was fired
   * @param byClock whether its task starts by the clock, whatever has become of its upstream tasks
   */
  public record Sent(Attempt row, boolean toNumber, boolean toDate, boolean byClock) {}

  private final Ingest ingest;
  private final WallClock clock;
  private final long now;
  private final List<Sent> sent;
  private final Map<RunKey, List<Attempt>> known = new HashMap<>();
  private final Map<String, Task> scheduled = new HashMap<>();
  private final List<Text> warnings = new ArrayList<>();

  public ReportedRuns(Ingest ingest, WallClock clock, long now, List<Sent> sent) {
    this.ingest = ingest;
    this.clock = clock;
    this.now = now;
    this.sent = sent;
  }

  private Attempt dated(Sent one) {
    return one.toDate()
        ? one.row().withCycle(Cycle.of(LocalDate.ofEpochDay(clock.day(firing(one.row())))))
        : one.row();
  }

  /** When a row's run was fired. Near midnight, that may be on another date than its start. */
  private long firing(Attempt row) {
    if (clock.day(row.start() - SKEW) == clock.day(row.start() + SKEW)) {
      return row.start();
    }
    Task task =
        scheduled.computeIfAbsent(
            row.task(),
            name ->
                ingest.sourceGraphs().values().stream()
                    .flatMap(sourceGraph -> sourceGraph.tasks().stream())
                    .filter(one -> one.name().equals(name))
                    .reduce(Task.named(name), Task::amendedBy));
    WallClock own = WallClock.of(requireNonNullElse(task.zone(), clock.zone()));
    long nearest =
        task.schedule() instanceof Schedule.Cron cron
            ? new Recurrence.Wall(cron, own).nearest(row.start())
            : task.schedule() instanceof Schedule.At at
                ? Recurrence.onDays(day -> true, new int[] {at.clock()}, own).nearest(row.start())
                : NONE;
    return nearest != NONE && Math.abs(nearest - row.start()) <= SKEW ? nearest : row.start();
  }

  /** Commits them, and returns warnings about them. */
  public List<Text> save() {
    List<Task> byClock =
        sent.stream()
            .filter(Sent::byClock)
            .map(
                one ->
                    new Task(
                        one.row().task(), "", null, null, null, "", false, TriggerRule.ALL_DONE))
            .toList();
    if (!ingest.sourceGraph(SourceGraphs.WRAPPER).tasks().containsAll(byClock)) {
      ingest.amend(SourceGraphs.WRAPPER, byClock, List.of(), List.of());
    }
    ingest.exclusively(
        () ->
            ingest.accept(
                SourceGraphs.API,
                SourceUpdate.of(
                    IntStream.range(0, sent.size()).mapToObj(this::completed).toList())));
    return warnings;
  }

  private Attempt completed(int index) {
    Sent one = sent.get(index);
    Attempt row = one.toNumber() ? numbered(dated(one)) : dated(one);
    if (row.aheadOf(now)) {
      warn(index, ApiPhrase.FUTURE_TIME.text());
    }

    if (row.state() != AttemptState.SUCCESS
        || row.end() != NONE
        || row.observed() != NONE
        || row.cycle().second() < now - 3 * DAY) {
      return row;
    }
    // A success needs an end time. Without one, the deadline would count as met at the run's start
    // or at its upstream's end.
    return others(row)
        .filter(other -> other.sameAttempt(row) && other.state() == AttemptState.SUCCESS)
        .findFirst()
        .orElse(row.with(AttemptState.SUCCESS, row.start(), Math.max(now, row.start()), NONE));
  }

  private void warn(int index, Text text) {
    if (warnings.size() < 10) {
      warnings.add(ApiPhrase.ITEM_WARNING.text(index, text));
    }
  }

  private List<Attempt> run(Attempt row) {
    return known.computeIfAbsent(
        new RunKey(row.task(), row.cycle()),
        run ->
            new ArrayList<>(
                ingest
                    .memory(SourceGraphs.API)
                    .attempts(run.task(), run.cycle().second(), run.cycle().second())));
  }

  /** The stored rows of the same run and part. */
  private Stream<Attempt> others(Attempt row) {
    return run(row).stream().filter(other -> other.withNumber(row.number()).sameAttempt(row));
  }

  private int nextNumber(Attempt row) {
    int last = others(row).mapToInt(Attempt::number).max().orElse(0);
    if (last == Integer.MAX_VALUE) {
      throw new BadInputException(ApiPhrase.LAST_ATTEMPT_NUMBER.text(last));
    }
    return last + 1;
  }

  /**
   * Gives a row its attempt number. A row with the same start as a known attempt gets that
   * attempt's number, so that a request can safely be repeated.
   */
  private Attempt numbered(Attempt row) {
    Attempt numbered =
        row.withNumber(
            others(row)
                .filter(other -> other.start() == row.start())
                .mapToInt(Attempt::number)
                .max()
                .orElseGet(() -> nextNumber(row)));
    run(row).add(numbered);
    return numbered;
  }
}
