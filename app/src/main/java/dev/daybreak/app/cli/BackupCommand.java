package dev.daybreak.app.cli;

import dev.daybreak.app.server.FolderBackup;
import dev.daybreak.messages.CliPhrase;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "backup",
    description =
        "Copies a server's data folder, also while it runs. Serve the copy to restore it.")
final class BackupCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DATA",
      description = "The server's data folder.")
  private Path data;

  @Override
  public void run() {
    FolderBackup.checkSource(data);
    if (!FolderBackup.isUnfinished(folder)) {
      NewFolder.check(folder);
    }
    NewFolder.write(folder, () -> FolderBackup.copy(data, folder));
    Terminals.out(spec).line(CliPhrase.BACKED_UP.text(folder));
  }
}
