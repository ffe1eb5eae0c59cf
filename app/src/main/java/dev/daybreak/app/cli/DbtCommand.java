package dev.daybreak.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.dbt.DbtArtifacts;
import dev.daybreak.formats.dbt.DbtBuild;
import dev.daybreak.formats.dbt.DbtReport;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Names;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "dbt",
    sortOptions = false,
    description =
        "Reports the dbt build whose manifest.json and run_results.json are in a folder. Run it whether or not dbt has succeeded.")
final class DbtCommand implements Callable<Integer> {
  private static final long PAUSE_MILLIS = 1000;

  private final InstantSource clock;
  @CommandLine.Mixin private final ServerClient server;
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TARGET", description = "dbt's target folder.")
  private Path target;

  @Option(
      names = "--task",
      paramLabel = "TASK",
      description =
          "The task that runs dbt, such as etl.dbt_build. Default: dbt.PROJECT.COMMAND, which is known only by its reports.")
  private String task = "";

  @Option(
      names = "--cycle",
      paramLabel = "CYCLE",
      description =
          "The date or time that the build is for. Default: the cycle that the task is running for, or else the day on which the build began.")
  private String cycle = "";

  @Option(
      names = "--trigger",
      paramLabel = "scheduled|manual|backfill",
      description = "Default: that of the task's run, or else scheduled.")
  private @Nullable Trigger trigger;

  @Option(
      names = "--timeout",
      paramLabel = "LENGTH",
      description =
          "How long to keep trying if the server is away, or has not seen the task start yet. Default: 2m.")
  private String timeout = "2m";

  DbtCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    server = new ServerClient(environment);
  }

  @Override
  public Integer call() throws InterruptedException {
    DbtBuild build =
        DbtArtifacts.read(target)
            .orElseThrow(
                () ->
                    new BadInputException(CliPhrase.NOTHING_BUILT.text())
                        .at(target.resolve(DbtArtifacts.RESULTS).toString()));
    DbtReport report =
        new DbtReport(task, cycle, trigger == null ? "" : Names.lower(trigger), build);
    Instant giveUp =
        clock
            .instant()
            .plusSeconds(FolderCommand.option("--timeout", () -> TimeOffset.parseLength(timeout)));
    while (true) {
      try {
        JsonNode placed = server.call("dbt", report);
        Map<DbtBuild.NodeResult, Long> counts =
            build.nodes().stream()
                .collect(Collectors.groupingBy(DbtBuild.DbtNode::result, Collectors.counting()));
        Terminals.out(spec)
            .line(
                CliPhrase.BUILD_REPORTED.text(
                    placed.path("task").asText(),
                    placed.path("cycle").asText(),
                    counts.getOrDefault(DbtBuild.NodeResult.SUCCEEDED, 0L),
                    counts.getOrDefault(DbtBuild.NodeResult.FAILED, 0L),
                    counts.getOrDefault(DbtBuild.NodeResult.SKIPPED, 0L)));
        return 0;
      } catch (ServerClient.Unavailable e) {
        if (!clock.instant().isBefore(giveUp)) {
          Terminals.err(spec).line(CliPhrase.ERROR.text(CliPhrase.NOT_REPORTED.text(e)));
          return 1;
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }
}
