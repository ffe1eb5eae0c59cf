package dev.daybreak.sources.files;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.settings.Naming;
import dev.daybreak.core.time.Shift;
import dev.daybreak.sources.text.Schedules;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.sources.text.Vocabulary;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Reads tasks.csv and edges.csv. */
final class GraphFiles {
  static final List<String> EDGE_OPTIONS = List.of("offset", "span");
  static final List<String> TASK_OPTIONS =
      List.of("owner", "scheduled", "timezone", "retries", "url", "kind", "rule");

  private GraphFiles() {}

  static void readEdges(
      Path file, Charset encoding, Naming naming, Graph.Builder graph, Consumer<String> warnings) {
    new Table(file, encoding, List.of("upstream", "downstream"), EDGE_OPTIONS)
        .read(
            warnings,
            row -> {
              Edge edge = edge(row);
              String upstream = naming.current(edge.upstream());
              String downstream = naming.current(edge.downstream());
              if (upstream != null && downstream != null) {
                graph.add(new Edge(upstream, downstream, edge.offset(), edge.span()));
              } else if (upstream != null || downstream != null) {
                graph.mention(Objects.requireNonNullElse(upstream, downstream));
              }
            });
  }

  static Edge edge(Row row) {
    Task.checkName(row.text("upstream"));
    Task.checkName(row.text("downstream"));
    return new Edge(
        row.text("upstream"),
        row.text("downstream"),
        row.orElse("offset", Shift::parse, Shift.ZERO),
        row.orElse("span", GraphFiles::span, Shift.ZERO));
  }

  static Task task(Row row, Schedules schedules, Map<String, ZoneId> zones) {
    return new Task(
        row.text("task"),
        row.value("owner"),
        // Here None is Airflow's word for no schedule, not an empty cell.
        row.text("scheduled").equals("None")
            ? schedules.parse("none")
            : row.optional("scheduled", schedules::parse),
        row.optional("timezone", text -> zones.computeIfAbsent(text, Stamps::zoneNamed)),
        row.optional("retries", Row::count),
        row.value("url"),
        row.orElse("kind", Vocabulary.KINDS::parse, false),
        row.orElse("rule", Vocabulary.RULES::parse, Rule.ALL_SUCCESS));
  }

  private static Shift span(String text) {
    Shift.parseLength(text);
    return Shift.parse(text);
  }

  static void readTasks(
      Path file, Charset encoding, Naming naming, Graph.Builder graph, Consumer<String> warnings) {
    Schedules schedules = new Schedules();
    Map<String, Task> asWritten = new HashMap<>();
    Map<String, ZoneId> zones = new HashMap<>();
    new Table(file, encoding, List.of("task"), TASK_OPTIONS)
        .read(
            warnings,
            row -> {
              Task task = task(row, schedules, zones);
              Task earlier = asWritten.put(task.name(), task);
              if (earlier != null && !earlier.equals(task)) {
                throw new BadInputException(
                    "task "
                        + BadInputException.quote(task.name())
                        + " is listed twice, differently; remove one row");
              }
              String name = naming.current(task.name());
              if (name != null && (name.equals(task.name()) || !asWritten.containsKey(name))) {
                graph.add(task.withName(name));
              }
            });
  }
}
