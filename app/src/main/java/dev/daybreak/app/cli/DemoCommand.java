package dev.daybreak.app.cli;

import dev.daybreak.app.demo.Demo;
import dev.daybreak.app.server.LogSetup;
import dev.daybreak.messages.CliPhrase;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "demo",
    description =
        "Plays a simulated night through the real server, and prints a link that signs you in.")
final class DemoCommand implements Callable<Integer> {
  private final Map<String, String> environment;
  @Spec private CommandSpec spec;

  @Option(names = "--port", paramLabel = "N", description = "Default: any free one.")
  private int port;

  DemoCommand(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    ServeCommand.checkPort(port);
    LogSetup.quieten();
    String token = environment.getOrDefault("DAYBREAK_TOKEN", "").strip();
    Demo demo = new Demo(port, token.isEmpty() ? UUID.randomUUID().toString() : token);
    Runtime.getRuntime().addShutdownHook(new Thread(demo::close));
    Terminals.err(spec).line(CliPhrase.DEMO_PLAYING.text());
    Terminals.out(spec).line(demo.link);
    new CountDownLatch(1).await();
    return 0;
  }
}
