package dev.daybreak.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybreak.messages.HttpPhrase;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Sends every HTTP request that Daybreak makes, with a limit on time and on the reply's size. */
public final class HttpTransport {
  /**
   * A reply. It is {@code truncated} if the rest of its body was past the limit, and left unread.
   */
  public record Response(int status, HttpHeaders headers, String body, boolean truncated) {}

  /** Making a client takes a good part of a second, so it is made only when first needed. */
  private static final class Shared {
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Shared() {}
  }

  private HttpTransport() {}

  /** Encodes text as one segment of a path, or one value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /**
   * The {@code timeout} covers the body too. A request's own timeout would end with the headers.
   */
  public static Response send(HttpRequest request, Duration timeout, int mostBytes)
      throws HttpFailure {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse.ResponseInfo> read = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> pending =
        Shared.CLIENT.sendAsync(
            request,
            info ->
                HttpResponse.BodySubscribers.ofByteArrayConsumer(
                    part -> {
                      if (body.size() <= mostBytes) {
                        part.ifPresent(body::writeBytes);
                      }
                      if (part.isEmpty() || body.size() > mostBytes) {
                        read.complete(info);
                      }
                    }));
    try {
      CompletableFuture.anyOf(read, pending).get(timeout.toSeconds(), TimeUnit.SECONDS);
      HttpResponse.ResponseInfo reply = read.get(1, TimeUnit.SECONDS);
      return new Response(
          reply.statusCode(), reply.headers(), body.toString(UTF_8), body.size() > mostBytes);
    } catch (ExecutionException e) {
      boolean refused = e.getCause() instanceof ConnectException;
      throw new HttpFailure(
          HttpPhrase.UNREACHABLE.text(
              refused
                  ? HttpPhrase.NOTHING_ANSWERS
                  : requireNonNull(e.getCause()).getClass().getSimpleName()),
          !refused);
    } catch (TimeoutException e) {
      throw new HttpFailure(HttpPhrase.TIMED_OUT.text(timeout.toSeconds()), false);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HttpFailure(HttpPhrase.INTERRUPTED.text(), false);
    } finally {
      // Cancelling closes the connection. After a whole reply it can be kept for the next request.
      if (!read.isDone() || body.size() > mostBytes) {
        pending.cancel(true);
      }
    }
  }
}
