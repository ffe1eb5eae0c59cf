package dev.daybreak.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.CliPhrase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "test-alert",
    description =
        "Has a running server send a page that is only a test, and says how each delivery went. Exits 1 if any failed. The token is DAYBREAK_TOKEN.")
final class TestAlertCommand implements Callable<Integer> {
  private static final int LOOKS = 100;
  private static final long BETWEEN_LOOKS_MILLIS = 250;

  @CommandLine.Mixin private final ServerClient server;
  @Spec private CommandSpec spec;

  @Option(
      names = "--person",
      paramLabel = "NAME",
      description = "Only this person. Default: every group, and the first person on each route.")
  private String person = "";

  @Option(names = "--channel", paramLabel = "NAME", description = "Only this channel.")
  private String channel = "";

  TestAlertCommand(Map<String, String> environment) {
    server = new ServerClient(environment);
  }

  @Override
  public Integer call() throws ServerClient.Unavailable, InterruptedException {
    JsonNode test = server.call("test-alert", Map.of("person", person, "channel", channel));
    List<JsonNode> deliveries = List.of();
    for (int look = 0;
        look < LOOKS
            && (look == 0
                || deliveries.stream()
                    .anyMatch(
                        one ->
                            (one.path("progress").asText().equals("pending")
                                    && one.path("tries").asInt() == 0)
                                || (one.path("outcome").asText().equals("awaited")
                                    && !one.path("person").asText().isEmpty())));
        look++) {
      Thread.sleep(BETWEEN_LOOKS_MILLIS);
      deliveries =
          Json.items(server.call("events?incident=" + test.path("incident").asText(), null))
              .filter(event -> event.path("type").asText().equals("page"))
              .flatMap(page -> Json.items(page.path("deliveries")))
              .toList();
    }
    Terminal out = Terminals.out(spec);
    if (deliveries.isEmpty()) {
      out.line(
          test.path("shadow").asBoolean()
              ? CliPhrase.NOT_SENT_IN_SHADOW_MODE.text()
              : CliPhrase.NOT_SENT_NO_CHANNEL.text());
    }
    for (JsonNode one : deliveries) {
      String error = one.path("error").asText();
      out.line(
          one.path("channel").asText(),
          one.path("person").asText().isEmpty()
              ? ""
              : CliPhrase.TO_PERSON.text(one.path("person").asText()),
          ": ",
          arrived(one)
              ? one.path("outcome").asText().equals("answered")
                  ? CliPhrase.PICKED_UP.text()
                  : CliPhrase.ACCEPTED_BY_SERVICE.text()
              : CliPhrase.NOT_SENT.text(error.isEmpty() ? CliPhrase.STILL_WAITING.text() : error));
    }
    return !deliveries.isEmpty() && deliveries.stream().allMatch(TestAlertCommand::arrived) ? 0 : 1;
  }

  private static boolean arrived(JsonNode delivery) {
    return delivery.path("progress").asText().equals("sent")
        && !delivery.path("outcome").asText().matches("unreachable|no_answer");
  }
}
