package dev.daybreak.formats.csv;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.settings.TaskRenames;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.DateOrder;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads runs.csv. */
final class RunsFile {
  static final List<String> REQUIRED = List.of("task", "cycle", "state", "start", "end");
  static final List<String> OPTIONAL =
      List.of("attempt", "trigger", "queued", "part", "observed", "fired");

  private static final List<String> TIME_COLUMNS =
      List.of("cycle", "start", "end", "queued", "observed", "fired");

  private final CsvTable table;
  private final WallClock clock;
  private final TaskRenames naming;
  private final Graph.Builder graph;
  private final RunRows rows;
  private final List<Attempt> attempts = new ArrayList<>();

  private final Map<Text, List<Long>> oddLines = new LinkedHashMap<>();

  private boolean orderSought;
  private @Nullable DateOrder order;

  RunsFile(
      Path file,
      Charset encoding,
      ZoneId zone,
      @Nullable DateOrder order,
      TaskRenames naming,
      Graph.Builder graph) {
    table = new CsvTable(file, encoding, REQUIRED, OPTIONAL);
    clock = WallClock.of(zone);
    this.order = order;
    this.naming = naming;
    this.graph = graph;
    rows = new RunRows(zone, this::order, this::odd);
  }

  List<Attempt> read(Consumer<Text> warnings) {
    table.read(warnings, this::add);
    oddLines.forEach(
        (what, lines) ->
            warnings.accept(
                CommonPhrase.LABEL_AND_VALUE
                    .text(table.place(lines.get(0)), what)
                    .plus(
                        lines.size() > 1
                            ? FormatPhrase.MORE_LIKE_IT.text(lines.size() - 1)
                            : Text.EMPTY)));
    settleCycles();
    return attempts;
  }

  /**
   * Works out whether the day or the month comes first. One date in the file with a number over 12
   * decides it for all.
   */
  private @Nullable DateOrder order() {
    if (order == null && !orderSought) {
      orderSought = true;
      Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
      table.read(
          warning -> {},
          row ->
              TIME_COLUMNS.stream()
                  .map(column -> TimeParser.orderShownBy(row.text(column)))
                  .filter(Objects::nonNull)
                  .forEach(shown::add));
      if (shown.size() > 1) {
        throw new BadInputException(FormatPhrase.MIXED_DATE_ORDERS.text());
      }
      order = shown.stream().findFirst().orElse(null);
    }
    return order;
  }

  private void add(CsvRow row) {
    String task = naming.current(row.text("task"));
    Attempt attempt = rows.read(row, task == null ? row.text("task") : graph.mention(task));
    if (task != null) {
      attempts.add(attempt);
      noteDoubts(row, attempt);
    }
  }

  private void noteDoubts(CsvRow row, Attempt attempt) {
    if (attempt.aheadOfItsCycle()) {
      odd(row, FormatPhrase.ATTEMPT_LONG_BEFORE_CYCLE.text());
    }
  }

  private void odd(CsvRow row, Text what) {
    oddLines.computeIfAbsent(what, same -> new ArrayList<>()).add(row.line());
  }

  /**
   * Makes each task's cycles either all dates or all times. Exports mix them up: a date may gain
   * 00:00:00, and a time at midnight may lose it.
   */
  private void settleCycles() {
    if (attempts.stream().allMatch(row -> row.cycle().dated())) {
      return;
    }
    Set<String> timed =
        attempts.stream()
            .filter(row -> !row.cycle().dated())
            .map(Attempt::task)
            .collect(Collectors.toSet());
    attempts.replaceAll(
        row -> {
          Cycle cycle = row.cycle();
          if (rows.onlyBareMidnights()) {
            return cycle.dated()
                ? row
                : row.withCycle(Cycle.of(LocalDate.ofEpochDay(clock.day(cycle.second()))));
          }
          return cycle.dated() && timed.contains(row.task())
              ? row.withCycle(Cycle.at(clock.instant(cycle.second())))
              : row;
        });
  }
}
