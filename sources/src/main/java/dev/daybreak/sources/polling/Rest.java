package dev.daybreak.sources.polling;

import static dev.daybreak.core.time.Times.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.source.SourceException;
import dev.daybreak.core.time.Times;
import dev.daybreak.sources.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's HTTP API, asked no faster than its budget allows. No error holds a URL, since one
 * may hold a secret.
 */
public final class Rest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int TRIES = 3;
  private static final long LARGEST_REPLY = 32L << 20;

  /** The {@code date} is the scheduler's own clock, or {@link Times#NONE}. */
  public record Reply(int status, String text, long date) {
    public boolean ok() {
      return status / 100 == 2;
    }

    public JsonNode json() {
      try {
        return Json.tree(text);
      } catch (BadInputException e) {
        throw new SourceException("its reply is past the limit of 1,000,000 JSON names and values");
      } catch (IOException e) {
        throw new SourceException("its reply is not JSON; check the url");
      }
    }
  }

  private final String base;
  private final double perSecond;
  private @Nullable HttpClient client;
  private double allowance;
  private long countedAt = System.nanoTime();

  public Rest(URI base, int perMinute) {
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

  /** Text as one segment of a path, or one value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** A GET if there is no body. Only for requests that may be repeated. */
  public Reply call(String path, Map<String, String> headers, @Nullable String body) {
    return call(body == null ? "GET" : "POST", path, headers, body, TRIES);
  }

  /** For a request that changes something, and so is sent once whatever comes of it. */
  public Reply once(String method, String path, Map<String, String> headers, String body) {
    return call(method, path, headers, body, 1);
  }

  private Reply call(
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
    try {
      for (int tries = 1; ; tries++) {
        awaitBudget();
        try {
          Reply reply = send(request.build());
          if ((reply.status() < 500 && reply.status() != 429) || tries == mostTries) {
            return reply;
          }
        } catch (ExecutionException e) {
          if (tries == mostTries || e.getCause() instanceof ConnectException) {
            throw new SourceException(
                "it cannot be reached: "
                    + (e.getCause() instanceof ConnectException
                        ? "nothing answers at that address"
                        : requireNonNull(e.getCause()).getClass().getSimpleName()));
          }
        }
        // A scheduler in trouble is spared: the failure costs a second's worth of the budget.
        allowance = Math.min(allowance, 1) - Math.min(perSecond, 10) * tries;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SourceException("reading was interrupted");
    }
  }

  private Reply send(HttpRequest request) throws InterruptedException, ExecutionException {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(PATIENCE)
              .build();
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<Void> tooLong = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> pending =
        client.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part ->
                    part.ifPresent(
                        bytes -> {
                          if (body.size() + bytes.length > LARGEST_REPLY) {
                            tooLong.complete(null);
                          } else {
                            body.writeBytes(bytes);
                          }
                        })));
    try {
      CompletableFuture.anyOf(pending, tooLong).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (tooLong.isDone()) {
        throw new SourceException("its reply is past the limit of 32 MB");
      }
      HttpResponse<Void> reply = pending.get();
      return new Reply(
          reply.statusCode(),
          body.toString(UTF_8),
          reply.headers().firstValue("Date").map(Rest::date).orElse(NONE));
    } catch (TimeoutException e) {
      throw new SourceException("it did not answer within " + PATIENCE.toSeconds() + " s");
    } finally {
      pending.cancel(true);
    }
  }

  private static long date(String header) {
    try {
      return ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME).toEpochSecond();
    } catch (DateTimeParseException e) {
      return NONE;
    }
  }

  private void awaitBudget() throws InterruptedException {
    long now = System.nanoTime();
    allowance = Math.min(burst(), allowance + (now - countedAt) / 1e9 * perSecond) - 1;
    countedAt = now;
    if (allowance < 0) {
      TimeUnit.MILLISECONDS.sleep((long) (-allowance / perSecond * 1000));
    }
  }
}
