package dev.daybreak.channels.common;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.http.HttpFailure;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.DeliveryException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;

/** An HTTP address that messages go to. Its URL may be a secret, so no error holds it. */
public record Endpoint(
    URI url, Map<String, String> headers, int longestReply, HttpTransport transport) {
  /**
   * In bytes. No service's reply to a message is longer, so anything beyond this is left unread.
   */
  private static final int LONGEST_REPLY = 1 << 20;

  public static final ObjectMapper JSON = new ObjectMapper();

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** The {@code retryAfter} is in seconds, or 0. */
  public record Answer(int status, String body, long retryAfter) {
    /** Refuses any status but 2xx. */
    public Answer ok() throws DeliveryException {
      if (status / 100 == 2) {
        return this;
      }
      Text problem = HttpPhrase.STATUS.text(status);
      throw status >= 500 || status == 429 || status == 408
          ? DeliveryException.tryLater(problem, retryAfter)
          : DeliveryException.needsOperator(problem);
    }

    public JsonNode json() throws DeliveryException {
      try {
        return JSON.readTree(body);
      } catch (JsonProcessingException e) {
        throw DeliveryException.tryLater(HttpPhrase.NOT_JSON_WITH_STATUS.text(status), 0);
      }
    }
  }

  public static Endpoint of(URI url) {
    return of(url, HttpTransport.DIRECT);
  }

  public static Endpoint of(URI url, HttpTransport transport) {
    return new Endpoint(url, Map.of(), LONGEST_REPLY, transport);
  }

  public Endpoint withHeaders(Map<String, String> newHeaders) {
    return new Endpoint(url, newHeaders, longestReply, transport);
  }

  /** With a path added, which may have a query. */
  public Endpoint at(String path) {
    return new Endpoint(
        URI.create(url.toString().replaceFirst("/+$", "") + path),
        headers,
        longestReply,
        transport);
  }

  /** With more in its query. */
  public Endpoint with(Map<String, String> query) {
    return new Endpoint(
        URI.create(url + (url.getRawQuery() == null ? "?" : "&") + Forms.encode(query)),
        headers,
        longestReply,
        transport);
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
    try {
      HttpTransport.Response reply = transport.send(request.build(), PATIENCE, longestReply);
      return new Answer(
          reply.status(),
          reply.body(),
          reply
              .headers()
              .firstValue("Retry-After")
              .filter(text -> text.matches("\\d{1,9}"))
              .map(Long::parseLong)
              .orElse(0L));
    } catch (HttpFailure e) {
      throw DeliveryException.tryLater(e.text(), 0);
    }
  }

  @Override
  public String toString() {
    return "an endpoint at " + url.getHost();
  }
}
