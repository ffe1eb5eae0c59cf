package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.config.Secrets;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.channels.Endpoint;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.outbox.DeliveryException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The server that a command talks to. The token is DAYBREAK_TOKEN. */
final class Remote {
  /** The server could not be reached, or could not do it just now. */
  static final class Unavailable extends Exception {
    Unavailable(String message) {
      super(message);
    }
  }

  private final Map<String, String> environment;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The server. Default: DAYBREAK_URL, else http://127.0.0.1:8484.")
  private @Nullable String url;

  Remote(Map<String, String> environment) {
    this.environment = environment;
  }

  String url() {
    return requireNonNullElse(
        url,
        environment.getOrDefault("DAYBREAK_URL", "http://127.0.0.1:" + ServerFile.DEFAULT_PORT));
  }

  /** A GET if there is no body. What the server refuses is a {@link BadInputException}. */
  JsonNode call(String path, @Nullable Object body) throws Unavailable {
    Endpoint.Answer answer = send(path, body);
    try {
      return answer.json();
    } catch (DeliveryException e) {
      throw new BadInputException("that is not a Daybreak server; check --url");
    }
  }

  Endpoint.Answer send(String path, @Nullable Object body) throws Unavailable {
    String token = environment.getOrDefault("DAYBREAK_TOKEN", "").strip();
    if (!token.matches("\\p{Print}+")) {
      throw new BadInputException("set DAYBREAK_TOKEN to one of the server's tokens");
    }
    Endpoint endpoint =
        new Endpoint(
                Secrets.url(url()),
                Map.of("Authorization", "Bearer " + token),
                Integer.MAX_VALUE - 8)
            .at("/api/v1/" + path);
    try {
      Endpoint.Answer answer = body == null ? endpoint.get() : endpoint.post(body);
      if (answer.status() / 100 == 4 && answer.body().startsWith("{")) {
        throw new BadInputException("the server refused: " + answer.json().path("error").asText());
      }
      return answer.ok();
    } catch (DeliveryException e) {
      throw new Unavailable("the server is not available: " + e.getMessage());
    }
  }
}
