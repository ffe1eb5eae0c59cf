package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.app.server.Server;
import dev.daybreak.app.server.Startup;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.CliPhrase;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "serve",
    sortOptions = false,
    description = "Watches live pipelines, and pages.")
final class ServeCommand implements Callable<Integer> {
  private final InstantSource clock;
  private final Map<String, String> environment;

  @Spec private CommandSpec spec;

  @Option(
      names = "--config",
      required = true,
      paramLabel = "FILE",
      description = "The configuration. Changes to it take effect without a restart.")
  private Path config;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DATA",
      description = "The folder that it keeps its data in.")
  private Path data;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Default: the configuration's, else 8484. 0 takes any free one.")
  private @Nullable Integer port;

  ServeCommand(InstantSource clock, Map<String, String> environment) {
    this.clock = clock;
    this.environment = environment;
  }

  @Override
  public Integer call() throws InterruptedException {
    checkPort(requireNonNullElse(port, 0));
    Startup startup = new Startup(config, data, port, clock, environment);
    Optional<Server> built = startup.attempt();
    while (built.isEmpty()) {
      Thread.sleep(2000);
      built = startup.attempt();
    }
    Server server = built.get().start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    String token =
        environment.getOrDefault("DAYBREAK_TOKEN", "").isBlank()
            ? "in " + data.resolve("token")
            : "DAYBREAK_TOKEN";
    Terminals.out(spec).line("Listening on " + server.url() + " (the token is " + token + ")");
    new CountDownLatch(1).await();
    return 0;
  }

  static void checkPort(int port) {
    if (port < 0 || port > 65_535) {
      throw new BadInputException(CliPhrase.PORT_RANGE.text()).at("--port");
    }
  }
}
