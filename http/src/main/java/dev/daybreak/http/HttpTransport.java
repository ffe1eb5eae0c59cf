package dev.daybreak.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybreak.messages.HttpPhrase;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends every HTTP request that Daybreak makes, with a limit on time and on the reply's size. */
public final class HttpTransport {
  /** Uses no extra certificate, proxy or header. */
  public static final HttpTransport DIRECT = new HttpTransport(ConnectionOptions.NONE);

  private static final int MOST_REDIRECTS = 5;

  static {
    // By default Java refuses to send a password to a proxy for an https address.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
  }

  /**
   * A reply. It is {@code truncated} if a part of its body was past the limit, and was left out.
   */
  public record Response(int status, HttpHeaders headers, String body, boolean truncated) {}

  private final ConnectionOptions options;
  private @Nullable HttpClient client;

  private HttpTransport(ConnectionOptions options) {
    this.options = options;
  }

  public static HttpTransport of(ConnectionOptions options) {
    return options.equals(ConnectionOptions.NONE) ? DIRECT : new HttpTransport(options);
  }

  /** Encodes text as one segment of a path, or one value of a query. */
  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Making a client takes a good part of a second, so it is made only when first needed. */
  private synchronized HttpClient client() {
    if (client == null) {
      HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
      Optional.ofNullable(options.trust()).ifPresent(builder::sslContext);
      Optional.ofNullable(options.proxy())
          .ifPresent(
              proxy ->
                  builder.proxy(
                      ProxySelector.of(
                          InetSocketAddress.createUnresolved(proxy.host(), proxy.port()))));
      client = builder.build();
    }
    return client;
  }

  /**
   * The {@code timeout} covers the redirects and the body too. Nothing past {@code mostBytes} is
   * read.
   */
  public Response send(HttpRequest request, Duration timeout, int mostBytes) throws HttpFailure {
    return follow(request, timeout, mostBytes, false);
  }

  /** Reads the whole reply, but keeps only about its last {@code mostBytes}. */
  public Response tail(HttpRequest request, Duration timeout, int mostBytes) throws HttpFailure {
    return follow(request, timeout, mostBytes, true);
  }

  private Response follow(HttpRequest first, Duration timeout, int mostBytes, boolean tail)
      throws HttpFailure {
    long giveUp = System.nanoTime() + timeout.toNanos();
    HttpRequest.Builder withExtras = HttpRequest.newBuilder(first, (name, value) -> true);
    options.headers().forEach(withExtras::setHeader);
    HttpRequest request = withExtras.build();
    for (int redirects = 0; ; redirects++) {
      Response reply;
      try {
        reply = exchange(withProxyPassword(request), giveUp, mostBytes, tail);
      } catch (TimeoutException e) {
        throw new HttpFailure(HttpPhrase.TIMED_OUT.text(timeout.toSeconds()), false);
      }
      HttpRequest next = redirects < MOST_REDIRECTS ? Redirects.next(request, reply) : null;
      if (next == null) {
        return reply;
      }
      request = next;
    }
  }

  private HttpRequest withProxyPassword(HttpRequest request) {
    ConnectionOptions.Proxy proxy = options.proxy();
    return proxy == null || proxy.authorization().isEmpty()
        ? request
        : HttpRequest.newBuilder(request, (name, value) -> true)
            .setHeader("Proxy-Authorization", proxy.authorization())
            .build();
  }

  private Response exchange(HttpRequest request, long giveUpNanos, int mostBytes, boolean tail)
      throws HttpFailure, TimeoutException {
    ReplyBody body = new ReplyBody(mostBytes, tail);
    CompletableFuture<HttpResponse.ResponseInfo> read = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> pending =
        client()
            .sendAsync(
                request,
                info ->
                    HttpResponse.BodySubscribers.ofByteArrayConsumer(
                        part -> {
                          part.ifPresent(body::add);
                          if (part.isEmpty() || body.isFull()) {
                            read.complete(info);
                          }
                        }));
    try {
      CompletableFuture.anyOf(read, pending)
          .get(giveUpNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
      // A proxy that refuses a tunnel gives a reply without a body to read.
      if (!read.isDone() && pending.get().statusCode() == 407) {
        throw new HttpFailure(HttpPhrase.PROXY_WANTS_PASSWORD.text(), false);
      }
      HttpResponse.ResponseInfo reply = read.get(1, TimeUnit.SECONDS);
      return new Response(reply.statusCode(), reply.headers(), body.text(), body.truncated());
    } catch (ExecutionException e) {
      throw failure(requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HttpFailure(HttpPhrase.INTERRUPTED.text(), false);
    } finally {
      // Cancelling closes the connection. After a whole reply it can be kept for the next request.
      if (!read.isDone() || body.isFull()) {
        pending.cancel(true);
      }
    }
  }

  private HttpFailure failure(Throwable failure) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(10).toList();
    Predicate<Class<?>> has = type -> causes.stream().anyMatch(type::isInstance);
    if (has.test(SSLException.class)) {
      String message = String.valueOf(failure.getMessage());
      return new HttpFailure(
          (has.test(CertificateExpiredException.class)
                  ? HttpPhrase.CERTIFICATE_EXPIRED
                  : message.contains("PKIX")
                      ? HttpPhrase.CERTIFICATE_UNTRUSTED
                      : has.test(CertificateException.class)
                          ? HttpPhrase.CERTIFICATE_FOR_OTHER_NAME
                          : HttpPhrase.TLS_FAILED)
              .text(),
          !has.test(CertificateException.class));
    }
    boolean refused = has.test(ConnectException.class);
    Object why =
        !refused
            ? failure.getClass().getSimpleName()
            : options.proxy() != null
                ? HttpPhrase.PROXY_UNREACHABLE
                : has.test(UnresolvedAddressException.class)
                    ? HttpPhrase.UNKNOWN_HOST
                    : HttpPhrase.NOTHING_ANSWERS;
    return new HttpFailure(HttpPhrase.UNREACHABLE.text(why), !refused);
  }
}
