package dev.daybreak.app.cli;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Names;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "run",
    sortOptions = false,
    customSynopsis = "daybreak run [OPTIONS] TASK -- COMMAND...",
    description =
        "Runs a command and reports it as a task. Its output and exit code pass through, whatever becomes of the report. The token is DAYBREAK_TOKEN.")
final class RunCommand implements Callable<Integer> {
  private static final int NOT_FOUND = 127;

  private final InstantSource clock;
  private final Map<String, String> environment;
  @CommandLine.Mixin private final ServerClient server;
  private final AtomicBoolean stopped = new AtomicBoolean();

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "TASK", description = "The task's name.")
  private String task;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "The command and its arguments.")
  private List<String> command;

  @Option(
      names = "--cycle",
      paramLabel = "CYCLE",
      description =
          "The date or time that the run is for. Default: today in the server's time zone.")
  private String cycle = "auto";

  @Option(
      names = "--trigger",
      paramLabel = "scheduled|manual|backfill",
      description = "Default: scheduled.")
  private Trigger trigger = Trigger.SCHEDULED;

  RunCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    this.environment = environment;
    server = new ServerClient(environment);
  }

  @Override
  public Integer call() throws InterruptedException {
    Instant start = clock.instant();
    UnsentReports kept = new UnsentReports(server, environment);
    CompletableFuture<Void> started = CompletableFuture.runAsync(() -> reportStart(kept, start));
    CompletableFuture<Integer> reported = new CompletableFuture<>();
    int exit = execute(reported);
    Instant end = clock.instant();
    AttemptState state =
        exit == 0
            ? AttemptState.SUCCESS
            : stopped.get() ? AttemptState.KILLED : AttemptState.FAILED;
    try {
      reportEnd(kept, report(state, start, end), start);
    } finally {
      started.cancel(false);
      reported.complete(exit);
    }
    return exit;
  }

  private int execute(CompletableFuture<Integer> reported) throws InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
    // The launcher script changes LC_ALL for Java and passes the original in DAYBREAK_LC_ALL.
    // Restore it for the wrapped command.
    String locale = builder.environment().remove("DAYBREAK_LC_ALL");
    if (locale != null) {
      builder.environment().compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    try {
      Process process = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> passOnSignal(process, reported)));
      return process.waitFor();
    } catch (IOException e) {
      complain(CliPhrase.CANNOT_RUN.text(Text.quote(command.get(0))));
      return NOT_FOUND;
    }
  }

  private void passOnSignal(Process process, CompletableFuture<Integer> reported) {
    if (!reported.isDone()) {
      stopped.set(true);
      process.destroy();
      // After a signal Java would exit with the signal's code, and not the command's.
      Runtime.getRuntime().halt(reported.join());
    }
  }

  /**
   * Reports the start. A failed report is not saved for later, because the end's report repeats
   * everything in it.
   */
  private void reportStart(UnsentReports kept, Instant start) {
    try {
      kept.send();
      server.call("runs", report(AttemptState.RUNNING, start, null));
    } catch (ServerClient.Unavailable | BadInputException | IOException e) {
      // Ignore it here. If the fault lasts, it is printed when the end is reported.
    }
  }

  /** Reports the end. A failure to report must not change the wrapped command's exit code. */
  private void reportEnd(UnsentReports kept, Object report, Instant start) {
    try {
      server.call("runs", report);
    } catch (BadInputException e) {
      complain(CliPhrase.NOT_REPORTED.text(e));
    } catch (ServerClient.Unavailable e) {
      try {
        kept.keep(report, start);
        kept.sendLater();
        complain(CliPhrase.REPORT_KEPT.text(kept.folder(), e));
      } catch (IOException unwritable) {
        complain(CliPhrase.NOT_REPORTED_OR_KEPT.text(e, kept.folder()));
      }
    }
  }

  private List<Map<String, String>> report(
      AttemptState state, Instant start, @Nullable Instant end) {
    return List.of(
        Map.of(
            "task",
            task,
            "cycle",
            cycle,
            "attempt",
            "auto",
            "by_clock",
            "true",
            "state",
            Names.lower(state),
            "trigger",
            Names.lower(trigger),
            "start",
            start.toString(),
            "end",
            Objects.toString(end, "")));
  }

  private void complain(Text text) {
    Terminals.err(spec).line(CliPhrase.ERROR.text(text));
  }
}
