package dev.daybreak.channels.pagerduty;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.channel.TrackedChannel;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Uses the Events API v2. PagerDuty does the ringing and the escalating, by its own rules.
 *
 * @param rest its REST API with a key, which is the only way to learn of acknowledgements; null if
 *     there is no key
 */
public record PagerDuty(
    Endpoint endpoint, String routingKey, @Nullable Endpoint rest, Language language)
    implements TrackedChannel {
  public static final URI REST_API = URI.create("https://api.pagerduty.com");
  public static final URI API = URI.create("https://events.pagerduty.com");

  private static final int LONGEST_SUMMARY = 1024;

  @Override
  public ChannelCapabilities capabilities() {
    return new ChannelCapabilities(
        true,
        ChannelCapabilities.Direct.NOT_AT_ALL,
        Set.of(Event.Type.PAGE, Event.Type.ACKNOWLEDGED, Event.Type.RESOLVED),
        List.of(new ChannelCapabilities.Limit(100, MINUTE)));
  }

  /**
   * An alert that has been acknowledged stays silent, so each of an incident's pages is an alert of
   * its own.
   */
  @Override
  public String place(Message message) throws DeliveryException {
    for (StoredEvent posted : message.events()) {
      Event.Type type = posted.event().type();
      for (int call : type == Event.Type.PAGE ? List.of(posted.calls()) : posted.answers()) {
        Map<String, Object> body =
            new HashMap<>(
                Map.of(
                    "routing_key",
                    routingKey,
                    "dedup_key",
                    posted.event().incident() + "/" + call,
                    "event_action",
                    type == Event.Type.PAGE
                        ? "trigger"
                        : type == Event.Type.ACKNOWLEDGED ? "acknowledge" : "resolve"));
        if (type == Event.Type.PAGE) {
          describe(posted.event(), requireNonNullElse(message.language(), language), body);
        }
        endpoint.at("/v2/enqueue").post(body).ok();
      }
    }
    return rest == null ? "" : "alert";
  }

  /**
   * Counts only what a person did. PagerDuty also acknowledges or resolves alerts automatically,
   * after a timeout or at Daybreak's request.
   */
  @Override
  public DeliveryReport ask(Delivery delivery) throws DeliveryException {
    if (rest == null) {
      return new DeliveryReport(DeliveryReceipt.DeliveryOutcome.UNKNOWN, Text.EMPTY);
    }
    StoredEvent page = delivery.posted();
    JsonNode incidents =
        rest.at("/incidents")
            .with(
                Map.of(
                    "incident_key",
                    page.event().incident() + "/" + page.calls(),
                    "date_range",
                    "all"))
            .get()
            .ok()
            .json()
            .path("incidents");
    return incidents
        .valueStream()
        .filter(incident -> incident.path("status").asText().matches("acknowledged|resolved"))
        .flatMap(
            incident ->
                Stream.concat(
                    incident
                        .path("acknowledgements")
                        .valueStream()
                        .map(one -> one.path("acknowledger")),
                    Stream.of(incident.path("last_status_change_by"))))
        .filter(
            agent ->
                agent.isObject()
                    && !agent.path("type").asText().matches("(service|.*integration).*"))
        .findFirst()
        .map(
            user ->
                new DeliveryReport(
                    DeliveryReceipt.DeliveryOutcome.ACKNOWLEDGED,
                    Text.plain(user.path("summary").asText("PagerDuty"))))
        .orElse(DeliveryReport.AWAITED);
  }

  private static void describe(Event page, Language language, Map<String, Object> body) {
    body.put(
        "payload",
        Map.of(
            "summary",
            MessageFitting.cut(
                page.words().in(language), LONGEST_SUMMARY, UnaryOperator.identity()),
            "source",
            "daybreak",
            "severity",
            "critical",
            "timestamp",
            Instant.ofEpochSecond(page.at()).toString(),
            "custom_details",
            Map.of(
                "text",
                MessageFitting.cut(page.words().in(language), 20_000, UnaryOperator.identity()),
                "culprit",
                page.culprit() == null ? "" : page.culprit().task(),
                "owner",
                page.owner())));
    body.put(
        "links",
        page.url().matches("https?://.*")
            ? List.of(Map.of("href", page.url(), "text", "Log"))
            : List.of());
  }

  @Override
  public String toString() {
    return "PagerDuty";
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("routing_key api api_key rest_api");
    return new PagerDuty(
        entry.api(API),
        entry.secret("routing_key"),
        entry.has("api_key") ? restApi(entry) : null,
        entry.language());
  }

  /**
   * An account in another region, or behind a proxy, must not have its key sent to the default
   * address.
   */
  private static Endpoint restApi(ChannelEntry entry) {
    URI url =
        entry.has("api") || entry.has("rest_api")
            ? entry
                .secrets()
                .url(entry.keys().required("rest_api", "\"https://api.eu.pagerduty.com\""))
            : REST_API;
    return entry
        .at(url)
        .withHeaders(
            Map.of(
                "Authorization",
                "Token token=" + entry.secrets().header(entry.keys().get("api_key")),
                "Accept",
                "application/vnd.pagerduty+json;version=2"));
  }
}
