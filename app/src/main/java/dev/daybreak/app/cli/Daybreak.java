package dev.daybreak.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.app.print.Terminal;
import dev.daybreak.app.server.Log;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.store.StoreException;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point. Exit 0 means that a command worked, whatever it found; 2, bad input or usage.
 */
@Command(
    name = "daybreak",
    description = "Forecasts when each report will land, and phones only while that helps.",
    mixinStandardHelpOptions = true,
    versionProvider = Daybreak.Version.class,
    scope = ScopeType.INHERIT)
public final class Daybreak {
  private static final int BAD_INPUT = 2;

  private Daybreak() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    Log.to(err);
    System.exit(run(out, err, InstantSource.system(), System.getenv(), arguments));
  }

  public static int run(
      PrintWriter out,
      PrintWriter err,
      InstantSource clock,
      Map<String, String> environment,
      String... arguments) {
    Terminal errors = new Terminal(err);
    CommandLine line =
        new CommandLine(new Daybreak())
            .addSubcommand(new DemoCommand(environment))
            .addSubcommand(new InitCommand(clock, environment))
            .addSubcommand(new CheckCommand())
            .addSubcommand(new ForecastCommand(clock))
            .addSubcommand(new BacktestCommand())
            .addSubcommand(new ServeCommand(clock, environment))
            .addSubcommand(new AskCommand(environment))
            .addSubcommand(new TestAlertCommand(environment))
            .addSubcommand(new GateCommand(clock, environment))
            .addSubcommand(new RunCommand(clock, environment))
            .addSubcommand(new SendKeptCommand(clock, environment))
            .addSubcommand(new DiagnoseCommand(environment))
            .addSubcommand(MetricsCommand.with(environment))
            .addSubcommand(new ImportCommand(clock, environment))
            .addSubcommand(new ExportCommand(environment))
            .addSubcommand(new MigrateCommand(environment))
            .addSubcommand(new BackupCommand())
            .addSubcommand(new ExampleCommand())
            .addSubcommand("completion", new AutoComplete.GenerateCompletion())
            .addSubcommand(new CommandLine.HelpCommand())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((problem, all) -> refuse(errors, usageProblem(problem)))
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> {
                  if (problem instanceof BadInputException
                      || problem instanceof StoreException
                      || problem instanceof Remote.Unavailable) {
                    return refuse(errors, String.valueOf(problem.getMessage()));
                  }
                  throw problem;
                });
    try {
      if (arguments.length == 0) {
        line.usage(err);
        return BAD_INPUT;
      }
      return line.execute(arguments);
    } catch (OutOfMemoryError e) {
      errors.line(
          "daybreak: out of memory; give Java more, as in JAVA_OPTS=-Xmx4g, or export fewer days");
      return 1;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static String usageProblem(ParameterException problem) {
    List<String> meant =
        problem instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String hint = meant.isEmpty() ? "" : " Did you mean " + meant.get(0) + "?";
    return problem.getMessage()
        + "."
        + hint
        + " See "
        + problem.getCommandLine().getCommandSpec().qualifiedName()
        + " --help.";
  }

  private static int refuse(Terminal errors, String message) {
    errors.line("daybreak: " + message);
    return BAD_INPUT;
  }

  /** The version that the jar's manifest names. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Daybreak "
            + Objects.requireNonNullElse(
                Daybreak.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
