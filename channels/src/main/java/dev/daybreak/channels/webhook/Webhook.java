package dev.daybreak.channels.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Event;
import dev.daybreak.formats.json.EventJson;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.formats.json.OccurrenceJson;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Posts each event's JSON. A digest has the shape of its most urgent event, so a receiver that only
 * knows pages misses none.
 */
public record Webhook(Endpoint endpoint, Language language, Supplier<JsonTimes> times)
    implements Channel {
  /** Several events in one request. */
  record DigestJson(@JsonUnwrapped EventJson summary, boolean digest, List<EventJson> events) {}

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(true, ChannelCapabilities.Direct.NOT_AT_ALL);
  }

  @Override
  public void send(Message message) throws DeliveryException {
    JsonTimes zones = times.get();
    List<StoredEvent> events = message.events();
    List<EventJson> each =
        events.stream().map(one -> EventJson.of(one.event(), one.id(), zones)).toList();
    EventJson first = each.get(0);
    String text = message.speech(language).body();
    if (events.size() == 1) {
      endpoint.post(first.asMessage(first.type(), first.deadlines(), text, first.id())).ok();
      return;
    }
    boolean page = message.first().type() == Event.Type.PAGE;
    List<Occurrence.Key> occurrences =
        events.stream()
            .map(StoredEvent::event)
            .filter(
                event ->
                    !page || event.type() == Event.Type.PAGE || event.type() == Event.Type.JOINED)
            .flatMap(event -> event.occurrences().stream())
            .distinct()
            .toList();
    String id =
        UUID.nameUUIDFromBytes(
                events.stream().map(StoredEvent::id).collect(Collectors.joining()).getBytes(UTF_8))
            .toString();
    endpoint
        .post(
            new DigestJson(
                first.asMessage(
                    page ? "page" : "notice", OccurrenceJson.of(occurrences, zones), text, id),
                true,
                each))
        .ok();
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url");
    return new Webhook(entry.endpoint(), entry.language(), entry.times());
  }
}
