package dev.daybreak.channels.alertmanager;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One alert for each page, and one for each incident's notices. What changes is in annotations,
 * since labels are an alert's identity.
 */
public record Alertmanager(Endpoint endpoint, Language language, InstantSource clock)
    implements Channel {
  /**
   * Alertmanager resolves an alert at its end time. That is set far ahead, so that pages stay open
   * if Daybreak stops.
   */
  private static final long PAGE_LASTS = DAY;

  private static final long NOTICE_LASTS = HOUR;

  @Override
  public ChannelCapabilities capabilities() {
    return new ChannelCapabilities(
        true,
        ChannelCapabilities.Direct.NOT_AT_ALL,
        Set.of(Event.Type.PAGE, Event.Type.NOTICE, Event.Type.APPROVAL, Event.Type.RESOLVED),
        List.of());
  }

  @Override
  public void send(Message message) throws DeliveryException {
    post(message.events(), requireNonNullElse(message.language(), language));
  }

  /** Alertmanager forgets its alerts when it restarts. */
  @Override
  public void remind(List<StoredEvent> pages) throws DeliveryException {
    post(pages, language);
  }

  private void post(List<StoredEvent> events, Language used) throws DeliveryException {
    long now = clock.instant().getEpochSecond();
    List<Map<String, Object>> alerts = new ArrayList<>();
    for (StoredEvent posted : events) {
      Event.Type type = posted.event().type();
      posted.answers().forEach(call -> alerts.add(alert(posted, used, call, now - 1, now - 1)));
      if (type == Event.Type.RESOLVED) {
        alerts.add(alert(posted, used, 0, now - 1, now - 1));
      } else {
        alerts.add(
            alert(
                posted,
                used,
                type == Event.Type.PAGE ? posted.calls() : 0,
                Math.min(now, posted.event().at()),
                now + (type == Event.Type.NOTICE ? NOTICE_LASTS : PAGE_LASTS)));
      }
    }
    endpoint.at("/api/v2/alerts").post(alerts).ok();
  }

  /** Builds one alert. Call number 0 is used for an incident's notices. */
  private static Map<String, Object> alert(
      StoredEvent posted, Language language, int call, long start, long end) {
    Event event = posted.event();
    return Map.of(
        "labels",
        Map.of(
            "alertname",
            "Daybreak",
            "incident",
            event.incident(),
            "severity",
            call == 0 ? "notice" : "page",
            "call",
            "" + call),
        "annotations",
        Map.of(
            "summary",
            event.words().in(language),
            "culprit",
            event.culprit() == null ? "" : event.culprit().task(),
            "owner",
            event.owner(),
            "log",
            event.url(),
            "deadlines",
            event.occurrences().stream()
                .map(Occurrence.Key::deadline)
                .distinct()
                .collect(Collectors.joining(", "))),
        "startsAt",
        Instant.ofEpochSecond(start).toString(),
        "endsAt",
        Instant.ofEpochSecond(end).toString());
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url");
    return new Alertmanager(entry.endpoint(), entry.language(), entry.clock());
  }
}
