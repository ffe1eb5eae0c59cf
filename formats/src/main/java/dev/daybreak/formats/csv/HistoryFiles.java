package dev.daybreak.formats.csv;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.TaskRenames;
import dev.daybreak.formats.text.DateOrder;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The graph and the attempts in a history folder's CSV files. */
public record HistoryFiles(Graph graph, List<Attempt> attempts) {
  private static final int MOST_NAMES_CHECKED = 20;

  /**
   * Reads a folder, or refuses it with the file and line of the first error.
   *
   * @param zone the zone of times that have no offset
   * @param order null to work it out from the dates
   */
  public static HistoryFiles read(
      Path folder,
      Charset encoding,
      ZoneId zone,
      @Nullable DateOrder order,
      TaskRenames naming,
      Consumer<Text> warnings) {
    Graph.Builder graph = new Graph.Builder();
    if (Files.exists(folder.resolve("tasks.csv"))) {
      GraphFiles.readTasks(
          folder.resolve("tasks.csv"),
          encoding,
          new TimeParser(zone, () -> order),
          naming,
          graph,
          warnings);
    }
    GraphFiles.readEdges(folder.resolve("edges.csv"), encoding, naming, graph, warnings);
    List<Attempt> attempts =
        new RunsFile(folder.resolve("runs.csv"), encoding, zone, order, naming, graph)
            .read(warnings);
    HistoryFiles files = new HistoryFiles(graph.build(), attempts);
    files.warnOfMisspeltEdges(folder.resolve("edges.csv"), warnings);
    return files;
  }

  /**
   * Warns about task names in edges that look misspelt. A misspelt name breaks the edge, which
   * hides everything upstream of it.
   */
  private void warnOfMisspeltEdges(Path file, Consumer<Text> warnings) {
    Set<String> ran = attempts.stream().map(Attempt::task).collect(Collectors.toSet());
    graph.names().stream()
        .filter(name -> !ran.contains(name) && graph.task(graph.id(name)).equals(Task.named(name)))
        .limit(MOST_NAMES_CHECKED)
        .forEach(
            name ->
                SpellingHints.to(name, ran, name.length() > 8 ? 2 : 1)
                    .ifPresent(
                        meant ->
                            warnings.accept(
                                FormatPhrase.NO_RUNS.text(
                                    file, Text.quote(name), Text.quote(meant)))));
  }
}
