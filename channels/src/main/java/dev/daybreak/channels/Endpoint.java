package dev.daybreak.channels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.core.outbox.DeliveryException;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** An HTTP address that messages go to. Its URL may be a secret, so no error holds it. */
public record Endpoint(URI url, Map<String, String> headers, int longestReply) {
  /** No service says more of a message, so the rest of a reply is left unread. */
  private static final int LONGEST_REPLY = 1 << 20;

  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  // Making a client takes a good part of a second, which a start can do without.
  private static final class Shared {
    static final HttpClient CLIENT =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(PATIENCE)
            .build();

    private Shared() {}
  }

  /** The {@code retryAfter} is in seconds, or 0. */
  public record Answer(int status, String body, long retryAfter) {
    /** Refuses any status but 2xx. */
    public Answer ok() throws DeliveryException {
      if (status / 100 == 2) {
        return this;
      }
      String problem = "it answered HTTP " + status;
      throw status >= 500 || status == 429 || status == 408
          ? DeliveryException.tryLater(problem, retryAfter)
          : DeliveryException.needsOperator(problem);
    }

    public JsonNode json() throws DeliveryException {
      try {
        return JSON.readTree(body);
      } catch (JsonProcessingException e) {
        throw DeliveryException.tryLater("its reply, with HTTP " + status + ", is not JSON", 0);
      }
    }
  }

  public Endpoint(URI url, Map<String, String> headers) {
    this(url, headers, LONGEST_REPLY);
  }

  public static Endpoint of(URI url) {
    return new Endpoint(url, Map.of());
  }

  /** With a path added, which may have a query. */
  public Endpoint at(String path) {
    return new Endpoint(
        URI.create(url.toString().replaceFirst("/+$", "") + path), headers, longestReply);
  }

  /** With more in its query. */
  public Endpoint with(Map<String, String> query) {
    return new Endpoint(
        URI.create(url + (url.getRawQuery() == null ? "?" : "&") + Forms.encode(query)),
        headers,
        longestReply);
  }

  public Answer get() throws DeliveryException {
    return send(HttpRequest.newBuilder(url));
  }

  public Answer post(Object json) throws DeliveryException {
    return post("application/json; charset=utf-8", JSON.valueToTree(json).toString());
  }

  public Answer post(String contentType, String body) throws DeliveryException {
    return send(
        HttpRequest.newBuilder(url)
            .header("Content-Type", contentType)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private Answer send(HttpRequest.Builder request) throws DeliveryException {
    headers.forEach(request::setHeader);
    // A request's own timeout ends with the reply's headers, and a body can hang too.
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse.ResponseInfo> read = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> pending =
        Shared.CLIENT.sendAsync(
            request.build(),
            info ->
                HttpResponse.BodySubscribers.ofByteArrayConsumer(
                    part -> {
                      if (part.isEmpty() || body.size() > longestReply) {
                        read.complete(info);
                      } else {
                        body.writeBytes(part.get());
                      }
                    }));
    try {
      CompletableFuture.anyOf(read, pending).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      HttpResponse.ResponseInfo reply = read.get(1, TimeUnit.SECONDS);
      return new Answer(
          reply.statusCode(),
          body.toString(UTF_8),
          reply
              .headers()
              .firstValue("Retry-After")
              .filter(text -> text.matches("\\d{1,9}"))
              .map(Long::parseLong)
              .orElse(0L));
    } catch (ExecutionException e) {
      throw DeliveryException.tryLater(
          "it cannot be reached (" + requireNonNull(e.getCause()).getClass().getSimpleName() + ")",
          0);
    } catch (TimeoutException e) {
      throw DeliveryException.tryLater(
          "it did not answer within " + PATIENCE.toSeconds() + " s", 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw DeliveryException.tryLater("sending was interrupted", 0);
    } finally {
      // Cancelling closes the connection, which a reply that was read whole can keep.
      if (!read.isDone() || body.size() > longestReply) {
        pending.cancel(true);
      }
    }
  }

  @Override
  public String toString() {
    return "an endpoint at " + url.getHost();
  }
}
