package dev.daybreak.web;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.State;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.source.Update;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.sources.files.JsonRows;
import dev.daybreak.sources.json.Json;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.intake.Layouts;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One request's rows, with what their sender left to the server filled in. */
final class PostedRuns {
  private static final String AUTO = "auto";

  /** A job that starts within this of its schedule's time was started for that time. */
  private static final long SKEW = 2 * MINUTE;

  private record Sent(Attempt row, boolean toNumber, boolean byClock) {}

  private final Intake intake;
  private final WallClock clock;
  private final long now;
  private final List<Sent> sent;
  private final Map<RunKey, List<Attempt>> known = new HashMap<>();
  private final Map<String, Task> scheduled = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();

  PostedRuns(Backend backend, InputStream body) throws IOException {
    intake = backend.intake();
    clock = backend.settings().clock();
    now = backend.now();
    JsonRows rows = new JsonRows(clock.zone());
    sent = Json.array(body, item -> read(rows, item));
  }

  private Sent read(JsonRows rows, JsonNode item) {
    boolean toNumber = item.path("attempt").asText().equals(AUTO);
    boolean toDate = item.path("cycle").asText().equals(AUTO);
    if (toNumber) {
      ((ObjectNode) item).remove("attempt");
    }
    if (toDate) {
      ((ObjectNode) item).put("cycle", "2000-01-01");
    }
    Attempt row = rows.attempt(item);
    if ((toNumber || toDate) && row.start() == NONE) {
      throw new BadInputException("auto needs a start; add it");
    }
    return new Sent(
        toDate ? row.withCycle(Cycle.of(LocalDate.ofEpochDay(clock.day(firing(row))))) : row,
        toNumber,
        item.path("by_clock").asBoolean());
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
                intake.layouts().values().stream()
                    .flatMap(layout -> layout.tasks().stream())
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

  /** Commits them, and returns the reply. */
  Map<String, Object> save() {
    List<Task> byClock =
        sent.stream()
            .filter(Sent::byClock)
            .map(one -> new Task(one.row().task(), "", null, null, null, "", false, Rule.ALL_DONE))
            .toList();
    if (!intake.layout(Layouts.WRAPPER).tasks().containsAll(byClock)) {
      intake.amend(Layouts.WRAPPER, byClock, List.of(), List.of());
    }
    intake.exclusively(
        () ->
            intake.accept(
                Layouts.API,
                Update.of(IntStream.range(0, sent.size()).mapToObj(this::completed).toList())));
    return warnings.isEmpty()
        ? Map.of("accepted", sent.size())
        : Map.of("accepted", sent.size(), "warnings", warnings);
  }

  private Attempt completed(int index) {
    Sent one = sent.get(index);
    Attempt row = one.toNumber() ? numbered(one.row()) : one.row();
    if (row.aheadOf(now)) {
      warn(
          index,
          "its time is in the future, and it counts only when that comes; check its time zone");
    }

    if (row.state() != State.SUCCESS
        || row.end() != NONE
        || row.observed() != NONE
        || row.cycle().second() < now - 3 * DAY) {
      return row;
    }
    // With no end it would land its deadline as of its start, or of its upstream's end.
    return others(row)
        .filter(other -> other.sameAttempt(row) && other.state() == State.SUCCESS)
        .findFirst()
        .orElse(row.with(State.SUCCESS, row.start(), Math.max(now, row.start()), NONE));
  }

  private void warn(int index, String text) {
    if (warnings.size() < 10) {
      warnings.add("item " + index + ": " + text);
    }
  }

  private List<Attempt> run(Attempt row) {
    return known.computeIfAbsent(
        new RunKey(row.task(), row.cycle()),
        run ->
            new ArrayList<>(
                intake
                    .memory(Layouts.API)
                    .attempts(run.task(), run.cycle().second(), run.cycle().second())));
  }

  /** The stored rows of the same run and part. */
  private Stream<Attempt> others(Attempt row) {
    return run(row).stream().filter(other -> other.withNumber(row.number()).sameAttempt(row));
  }

  private int nextNumber(Attempt row) {
    int last = others(row).mapToInt(Attempt::number).max().orElse(0);
    if (last == Integer.MAX_VALUE) {
      throw new BadInputException(
          "this run already has attempt " + last + ", which is the limit; give attempt a number");
    }
    return last + 1;
  }

  /** The same start is the same attempt, so that a request may be repeated. */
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
