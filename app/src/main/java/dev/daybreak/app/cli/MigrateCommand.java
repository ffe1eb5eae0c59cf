package dev.daybreak.app.cli;

import dev.daybreak.app.server.DataMigration;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "migrate",
    description =
        "Moves a data folder into the PostgreSQL or Phoenix that --config names, while every server is stopped.")
final class MigrateCommand implements Runnable {
  @CommandLine.Mixin private final DataOptions data;
  @Spec private CommandSpec spec;

  MigrateCommand(Map<String, String> environment) {
    data = new DataOptions(environment);
  }

  @Override
  public void run() {
    new DataMigration(data.folder, data.storage(), text -> Terminals.out(spec).line(text)).run();
  }
}
