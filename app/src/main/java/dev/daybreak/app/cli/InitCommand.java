package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.app.config.Secrets;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.app.config.SettingsText;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.History;
import dev.daybreak.core.settings.Naming;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.source.Memory;
import dev.daybreak.core.source.SourceException;
import dev.daybreak.core.source.Update;
import dev.daybreak.sources.airflow.AirflowExport;
import dev.daybreak.sources.files.HistoryWriter;
import dev.daybreak.sources.files.TextFile;
import dev.daybreak.sources.polling.Access;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.watch.check.Suggestions;
import dev.daybreak.watch.intake.Layouts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "init",
    sortOptions = false,
    description =
        "Writes a history folder with suggested deadlines, from a scheduler or from exports of Airflow's tables.")
final class InitCommand implements Runnable {
  private static final int MOST_NOTES = 20;

  private final InstantSource clock;
  private final Map<String, String> environment;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder;

  @Option(
      names = "--airflow",
      paramLabel = "URL",
      description =
          "Read this Airflow, with --username and AIRFLOW_PASSWORD, or with AIRFLOW_TOKEN.")
  private @Nullable String airflow;

  @Option(
      names = "--username",
      paramLabel = "NAME",
      description = "An Airflow account with the Viewer role.")
  private String username = "";

  @Option(
      names = "--dolphinscheduler",
      paramLabel = "URL",
      description = "Read this DolphinScheduler, with DOLPHINSCHEDULER_TOKEN.")
  private @Nullable String dolphin;

  @Option(
      names = "--task-instances",
      paramLabel = "FILE",
      description = "A CSV export of Airflow's task_instance table.")
  private @Nullable Path taskInstances;

  @Option(
      names = "--dag-runs",
      paramLabel = "FILE",
      description = "A CSV export of its dag_run table.")
  private @Nullable Path dagRuns;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of the two exports, such as GBK. Default: UTF-8.")
  private String encoding = "UTF-8";

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "The zone of the deadlines. Default: this machine's.")
  private @Nullable String timezone;

  @Option(
      names = "--days",
      paramLabel = "N",
      description = "How many days of a scheduler's history to read. Default: 30.")
  private int days = Access.HISTORY_DAYS;

  InitCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    this.environment = environment;
  }

  @Override
  public void run() {
    if (Stream.of(airflow, dolphin, taskInstances).filter(Objects::nonNull).count() != 1
        || (taskInstances == null) != (dagRuns == null)) {
      throw new BadInputException(
          "give --airflow URL, or --dolphinscheduler URL, or both --task-instances FILE and --dag-runs FILE");
    }
    if (days < 1 || days > 400) {
      throw new BadInputException("this must be from 1 to 400").at("--days");
    }
    NewFolder.check(folder);
    String zoneName = requireNonNullElse(timezone, ZoneId.systemDefault().getId());
    ZoneId zone = FolderCommand.option("--timezone", () -> Stamps.zoneNamed(zoneName));
    Map<String, String> source = new LinkedHashMap<>();
    Update read =
        taskInstances != null && dagRuns != null
            ? AirflowExport.read(
                taskInstances,
                dagRuns,
                FolderCommand.option("--encoding", () -> TextFile.encodingNamed(encoding)))
            : poll(zone, source);
    Layout layout = requireNonNull(read.layout());
    if (layout.tasks().isEmpty()) {
      throw new BadInputException(
          "no task was found, so nothing was written. "
              + (taskInstances == null
                  ? "Check that this account may read the scheduler's workflows."
                  : "Export both tables for the same days, so that each task instance's dag_id and run_id are in the dag_run file."));
    }
    History found =
        Layouts.history(
            Settings.of(zone, List.of()),
            Naming.AS_WRITTEN,
            Map.of(Layouts.IMPORT, layout),
            read.attempts());
    Suggestions suggestions = Suggestions.of(found, layout.obstacles().keySet());
    NewFolder.fill(
        folder,
        () -> {
          Files.writeString(
              folder.resolve("daybreak.yaml"),
              SettingsText.of(
                  "The deadlines are suggestions: keep those that matter, and set the times that you promise.",
                  Settings.of(zone, suggestions.deadlines()),
                  source));
          HistoryWriter.write(folder, found);
        });
    Terminal out = new Terminal(spec.commandLine().getOut());
    out.line(
        "Wrote "
            + Terminal.size(found)
            + ", and suggested "
            + Terminal.count(suggestions.deadlines().size(), "deadline")
            + " in "
            + folder.resolve("daybreak.yaml")
            + ".");
    suggestions.leftOut().forEach(note -> out.line("  - " + note));
    layout.notes().stream().limit(MOST_NOTES).forEach(note -> out.line("  - " + note));
    if (layout.notes().size() > MOST_NOTES) {
      out.line(
          "  - And "
              + (layout.notes().size() - MOST_NOTES)
              + " more such notes; daybreak check --all lists the sensors' offsets.");
    }
    out.line("Next: daybreak backtest " + folder);
  }

  /** Also fills in the entry that a server needs for the same source. */
  private Update poll(ZoneId zone, Map<String, String> entry) {
    ServerFile.SourceType type =
        airflow != null ? ServerFile.SourceType.AIRFLOW : ServerFile.SourceType.DOLPHINSCHEDULER;
    String url = airflow != null ? airflow : requireNonNull(dolphin);
    String variable =
        airflow == null
            ? "DOLPHINSCHEDULER_TOKEN"
            : username.isEmpty() ? "AIRFLOW_TOKEN" : "AIRFLOW_PASSWORD";
    String secret = environment.getOrDefault(variable, "");
    if (secret.isEmpty() || (username.isEmpty() && !secret.matches("\\p{Print}+"))) {
      throw new BadInputException(
          variable.equals("AIRFLOW_TOKEN")
              ? "give --username and set AIRFLOW_PASSWORD, or set AIRFLOW_TOKEN"
              : "set the environment variable " + variable);
    }
    entry.put("name", Shapes.lower(type));
    entry.put("type", Shapes.lower(type));
    entry.put("url", url);
    if (!username.isEmpty()) {
      entry.put("username", username);
    }
    entry.put(variable.endsWith("TOKEN") ? "token" : "password", "${" + variable + "}");
    Access access =
        new Access(
            Secrets.url(url),
            username,
            secret,
            Access.REQUESTS_PER_MINUTE,
            "",
            List.of(zone, ZoneId.of("UTC")),
            Map.of(),
            days);
    try {
      return type.open(access).poll(Memory.BLANK, clock.instant().getEpochSecond());
    } catch (SourceException e) {
      throw new BadInputException(String.valueOf(e.getMessage())).at(url);
    }
  }
}
