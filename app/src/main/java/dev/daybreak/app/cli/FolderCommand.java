package dev.daybreak.app.cli;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.core.graph.Pools;
import dev.daybreak.core.history.History;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Text;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that reads a history folder. */
abstract class FolderCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      description = "A folder with daybreak.yaml, runs.csv, edges.csv and perhaps tasks.csv.")
  private Path folder;

  abstract void run(SettingsFile settings);

  @Override
  public final void run() {
    run(new SettingsFile(settingsIn(folder)));
  }

  static Path settingsIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(CliPhrase.NOT_A_FOLDER.text()).at(folder.toString());
    }
    return folder.resolve("daybreak.yaml");
  }

  Path folder() {
    return folder;
  }

  History readHistory(SettingsFile settings) {
    return readHistory(settings, folder, err());
  }

  /**
   * Prints warnings only after the files were read successfully, so that an error is not buried
   * among them.
   */
  static History readHistory(SettingsFile settings, Path folder, Terminal err) {
    List<Text> warnings = new ArrayList<>();
    History history = settings.readHistory(folder, warnings::add);
    warnings.addAll(new Pools(history.graph(), history.settings().pools()).warnings());
    warnings.forEach(warning -> err.line(CliPhrase.WARNING.text(warning)));
    return history;
  }

  static <T> T option(String name, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (BadInputException e) {
      throw e.at(name);
    }
  }

  Terminal out() {
    return Terminals.out(spec);
  }

  Terminal err() {
    return Terminals.err(spec);
  }

  /** For JSON, which is printed as it is. */
  PrintWriter rawOut() {
    return spec.commandLine().getOut();
  }

  void warn(Text text) {
    err().line(CliPhrase.WARNING.text(text));
  }
}
