package dev.daybreak.app.cli;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.Amounts;
import dev.daybreak.app.server.DataFolder;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.history.History;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.watch.ingest.Ingest;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.watch.outcome.ImportedRecord;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

@CommandLine.Command(
    name = "import",
    description =
        "Loads a history folder into a server's data folder, while the server is stopped.")
final class ImportCommand extends FolderCommand {
  private final InstantSource clock;

  @CommandLine.Mixin private final DataOptions options;

  ImportCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    options = new DataOptions(environment);
  }

  @Override
  void run(SettingsFile file) {
    History history = readHistory(file);
    Graph graph = history.graph();
    try (DataFolder data = DataFolder.openLocked(options.folder, options.storage())) {
      Ingest ingest = new Ingest(data.stores.runs(), clock, () -> {});
      // Keep the tasks imported from other folders, but replace those that this folder also has.
      SourceGraph old = ingest.sourceGraph(SourceGraphs.IMPORT);
      SourceGraph own = SourceGraph.of(graph);
      SourceGraph all =
          SourceGraph.of(
              Stream.concat(
                      old.tasks().stream().filter(task -> graph.id(task.name()) < 0),
                      own.tasks().stream())
                  .toList(),
              Stream.concat(
                      old.edges().stream()
                          .filter(
                              edge ->
                                  graph.id(edge.downstream()) < 0 || graph.id(edge.upstream()) < 0),
                      own.edges().stream())
                  .toList());
      ingest.accept(
          SourceGraphs.IMPORT, new SourceUpdate(history.attempts(), List.of(), all, Map.of()));
      ImportedRecord.write(data.stores, history, clock.instant().getEpochSecond());
      if (data.stores.settings().load().isEmpty()) {
        data.stores.settings().save(file.text());
      }
    }
    out().line(CliPhrase.IMPORTED.text(Amounts.size(history)));
  }
}
