package dev.daybreak.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.messages.Language;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "ask",
    description =
        "Gives a running server one of the chat commands, such as status or why finance. \"ask help\" lists them. The token is DAYBREAK_TOKEN.")
final class AskCommand implements Callable<Integer> {
  @CommandLine.Mixin private final ServerClient server;
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "WORDS", description = "The command.")
  private List<String> words;

  @Option(
      names = "--language",
      paramLabel = "en|zh",
      description = "Default: that of the token's person, else en.")
  private @Nullable Language language;

  AskCommand(Map<String, String> environment) {
    server = new ServerClient(environment);
  }

  @Override
  public Integer call() throws ServerClient.Unavailable {
    Map<String, Object> body = new HashMap<>(Map.of("text", String.join(" ", words)));
    if (language != null) {
      body.put("language", language.code());
    }
    JsonNode reply = server.call("commands", body);
    boolean refused = reply.path("refused").asBoolean();
    reply
        .path("text")
        .asText()
        .lines()
        .forEach(line -> (refused ? Terminals.err(spec) : Terminals.out(spec)).line(line));
    return refused ? CommandLine.ExitCode.USAGE : 0;
  }
}
