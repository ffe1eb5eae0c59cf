package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNull;

import dev.daybreak.app.config.ServerFile;
import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.CallListText;
import dev.daybreak.app.print.ReviewText;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.core.history.History;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.yaml.Mistakes;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.watch.check.HistoryCheck;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    sortOptions = false,
    description =
        "Validates a history folder and lists its blind spots, or validates a server's configuration.")
final class CheckCommand implements Callable<Integer> {
  private final InstantSource clock;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A folder with daybreak.yaml, runs.csv, edges.csv and perhaps tasks.csv.")
  private @Nullable Path folder;

  @Option(names = "--all", description = "List every case of a blind spot, not the first ten.")
  private boolean all;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "Check only this configuration, and the files that it includes. It needs no history, secrets or network.")
  private @Nullable Path config;

  @Option(
      names = "--who",
      paramLabel = "DEADLINE",
      description = "Say who would be called for this deadline.")
  private @Nullable String who;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description = "With --who: at this time, such as 2026-03-10T04:20. Default: now.")
  private @Nullable String at;

  CheckCommand(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  public Integer call() {
    if ((folder == null) == (config == null)) {
      throw new BadInputException(CliPhrase.FOLDER_OR_CONFIG.text());
    }
    Mistakes mistakes = Mistakes.collected();
    ServerFile file =
        ServerFile.check(
                config != null ? config : FolderCommand.settingsIn(requireNonNull(folder)),
                mistakes,
                null)
            .orElse(null);
    mistakes.all().forEach(mistake -> Terminals.err(spec).line(CliPhrase.ERROR.text(mistake)));
    if (file == null || !mistakes.all().isEmpty()) {
      return CommandLine.ExitCode.USAGE;
    }
    Terminal out = Terminals.out(spec);
    if (who != null) {
      String time = at;
      new CallListText(out, file)
          .print(
              who,
              time == null
                  ? clock.instant().getEpochSecond()
                  : FolderCommand.option("--at", () -> file.folderKeys.writtenTime(time))
                      .instant(file.folderKeys.settings().clock()));
    } else if (folder != null) {
      History history =
          FolderCommand.readHistory(
              new SettingsFile(FolderCommand.settingsIn(folder)), folder, Terminals.err(spec));
      new ReviewText(out, HistoryCheck.of(history)).print(history.attempts().size(), all);
    } else {
      out.line(
          CliPhrase.CONFIG_IS_GOOD.text(
              file.folderKeys.settings().deadlines().size(),
              file.recipients.roster().people().size(),
              file.channels.size()));
      if (!file.recipients.reachAnyone()) {
        out.line(CliPhrase.PAGES_REACH_NOBODY);
      }
      file.recipients.unreachableOnRotas(clock.instant().getEpochSecond()).forEach(out::line);
    }
    return 0;
  }
}
