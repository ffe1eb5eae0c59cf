package dev.daybreak.app.cli;

import dev.daybreak.app.config.SettingsText;
import dev.daybreak.core.history.History;
import dev.daybreak.formats.csv.HistoryWriter;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.simulation.Shop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "example",
    description = "Writes a small simulated history folder to try things on.")
final class ExampleCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder;

  @Override
  public void run() {
    History history = Shop.history();
    NewFolder.fill(
        folder,
        () -> {
          Files.writeString(
              folder.resolve("daybreak.yaml"),
              SettingsText.of(
                  "Simulated data, written by `daybreak example`.", history.settings(), Map.of()));
          HistoryWriter.write(folder, history);
        });
    Terminals.out(spec).line(CliPhrase.WROTE_SIMULATED_HISTORY.text(folder));
  }
}
