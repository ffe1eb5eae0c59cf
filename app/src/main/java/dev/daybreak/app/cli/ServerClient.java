package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Explained;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.DeliveryException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The server that a command talks to. The token is DAYBREAK_TOKEN. */
final class ServerClient {
  /** The server could not be reached, or could not do it just now. */
  static final class Unavailable extends Exception implements Explained {
    private final transient Text text;

    Unavailable(Text text) {
      super(text.english());
      this.text = text;
    }

    @Override
    public Text text() {
      return text;
    }
  }

  private final Map<String, String> environment;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The server. Default: DAYBREAK_URL, else http://127.0.0.1:8484.")
  private @Nullable String url;

  ServerClient(Map<String, String> environment) {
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
      throw new BadInputException(CliPhrase.NOT_DAYBREAK_SERVER.text());
    }
  }

  Endpoint.Answer send(String path, @Nullable Object body) throws Unavailable {
    String token = environment.getOrDefault("DAYBREAK_TOKEN", "").strip();
    if (!token.matches("\\p{Print}+")) {
      throw new BadInputException(CliPhrase.TOKEN_MISSING.text());
    }
    Endpoint endpoint =
        new Endpoint(
                Secrets.url(url()),
                Map.of("Authorization", "Bearer " + token),
                Integer.MAX_VALUE - 8,
                HttpTransport.DIRECT)
            .at("/api/v1/" + path);
    try {
      Endpoint.Answer answer = body == null ? endpoint.get() : endpoint.post(body);
      if (answer.status() == 409 && path.equals("dbt")) {
        throw new Unavailable(Text.plain(answer.json().path("error").asText()));
      }
      if (answer.status() / 100 == 4 && answer.body().startsWith("{")) {
        throw new BadInputException(
            CliPhrase.SERVER_REFUSED.text(answer.json().path("error").asText()));
      }
      return answer.ok();
    } catch (DeliveryException e) {
      throw new Unavailable(CliPhrase.SERVER_NOT_AVAILABLE.text(e));
    }
  }
}
