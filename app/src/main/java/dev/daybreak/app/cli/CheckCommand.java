package dev.daybreak.app.cli;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.ReviewText;
import dev.daybreak.core.history.History;
import dev.daybreak.watch.check.HistoryCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Validates a history folder and lists its blind spots.")
final class CheckCommand extends FolderCommand {
  @Option(names = "--all", description = "List every case of a blind spot, not the first ten.")
  private boolean all;

  @Override
  void run(SettingsFile settings) {
    History history = readHistory(settings);
    new ReviewText(out(), HistoryCheck.of(history)).print(history.attempts().size(), all);
  }
}
