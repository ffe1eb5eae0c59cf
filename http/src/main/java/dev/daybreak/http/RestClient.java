package dev.daybreak.http;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.Times;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's HTTP API, with a limit on requests per minute. No error holds a URL, since one may
 * hold a secret.
 */
public final class RestClient {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration TAIL_PATIENCE = Duration.ofSeconds(4);
  private static final int TAIL_BYTES = 1 << 18;
  private static final int TRIES = 3;
  private static final int LARGEST_REPLY = 32 << 20;

  /** The {@code date} is the scheduler's own clock, or {@link Times#NONE}. */
  public record RestReply(int status, String text, long date) {
    public boolean ok() {
      return status / 100 == 2;
    }

    public JsonNode json() {
      try {
        return Json.tree(text);
      } catch (BadInputException e) {
        throw new SourceException(HttpPhrase.TOO_MANY_VALUES.text());
      } catch (IOException e) {
        throw new SourceException(HttpPhrase.NOT_JSON.text());
      }
    }
  }

  private final String base;
  private final HttpTransport transport;
  private final double perSecond;

  private double allowance;
  private long countedAt = System.nanoTime();

  public RestClient(URI base, ConnectionOptions options, int perMinute) {
    transport = HttpTransport.of(options);
    this.base = base.toString().replaceFirst("/+$", "");
    perSecond = perMinute / 60.0;
    allowance = burst();
  }

  private double burst() {
    return Math.max(1, 10 * perSecond);
  }

  public String base() {
    return base;
  }

  /** A GET if there is no body. Only for requests that may be repeated. */
  public RestReply call(String path, Map<String, String> headers, @Nullable String body) {
    return call(body == null ? "GET" : "POST", path, headers, body, TRIES);
  }

  /** For a request that changes something. It is never retried. */
  public RestReply once(String method, String path, Map<String, String> headers, String body) {
    return call(method, path, headers, body, 1);
  }

  /**
   * The end of a long text such as a log, or an empty string if it cannot be had quickly. It is
   * asked for once.
   */
  public String tail(String path, Map<String, String> headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
    headers.forEach(request::header);
    awaitBudget();
    try {
      HttpTransport.Response reply = transport.tail(request.build(), TAIL_PATIENCE, TAIL_BYTES);
      return reply.status() != 200
          ? ""
          : reply.truncated()
              ? reply.body().substring(reply.body().indexOf('\n') + 1)
              : reply.body();
    } catch (HttpFailure e) {
      return "";
    }
  }

  private RestReply call(
      String method,
      String path,
      Map<String, String> headers,
      @Nullable String body,
      int mostTries) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path)).header("Accept", "application/json");
    headers.forEach(request::header);
    if (body != null) {
      request.method(method, HttpRequest.BodyPublishers.ofString(body));
    }
    for (int tries = 1; ; tries++) {
      awaitBudget();
      try {
        RestReply reply = send(request.build());
        if ((reply.status() < 500 && reply.status() != 429) || tries == mostTries) {
          return reply;
        }
      } catch (HttpFailure e) {
        if (tries == mostTries || !e.connectionBroke()) {
          throw new SourceException(e.text());
        }
      }
      // Slow down for a scheduler in trouble: each failure uses a second of the budget.
      allowance = Math.min(allowance, 1) - Math.min(perSecond, 10) * tries;
    }
  }

  private RestReply send(HttpRequest request) throws HttpFailure {
    HttpTransport.Response reply = transport.send(request, PATIENCE, LARGEST_REPLY);
    if (reply.truncated()) {
      throw new SourceException(HttpPhrase.TOO_LARGE.text());
    }
    return new RestReply(
        reply.status(),
        reply.body(),
        reply.headers().firstValue("Date").map(RestClient::date).orElse(NONE));
  }

  private static long date(String header) {
    try {
      return ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME).toEpochSecond();
    } catch (DateTimeParseException e) {
      return NONE;
    }
  }

  private void awaitBudget() {
    long now = System.nanoTime();
    allowance = Math.min(burst(), allowance + (now - countedAt) / 1e9 * perSecond) - 1;
    countedAt = now;
    if (allowance < 0) {
      try {
        TimeUnit.MILLISECONDS.sleep((long) (-allowance / perSecond * 1000));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SourceException(HttpPhrase.INTERRUPTED.text());
      }
    }
  }
}
