package dev.daybreak.formats.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Names;
import dev.daybreak.watch.port.channel.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page, a notice or another event. A backtest's events have no {@code id}, and only the API lists
 * {@code deliveries}.
 */
public record EventJson(
    String type,
    String at,
    String incident,
    @Nullable String culprit,
    @OmitIfEmpty String cycle,
    @OmitIfEmpty String owner,
    @OmitIfEmpty String url,
    @OmitIfEmpty String hold,
    List<OccurrenceJson> deadlines,
    String text,
    @OmitIfEmpty String error,
    @OmitIfEmpty String id,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<DeliveryJson> deliveries) {

  /** How an event got through one channel. */
  public record DeliveryJson(
      String channel, String person, String progress, String outcome, int tries, String error) {
    static DeliveryJson of(Delivery one) {
      return new DeliveryJson(
          one.channel(),
          one.person(),
          Names.lower(one.progress()),
          Names.lower(one.receipt().outcome()),
          one.tries(),
          one.error().english());
    }
  }

  public static EventJson of(Event event, String id, JsonTimes times) {
    RunKey culprit = event.culprit();
    return new EventJson(
        Names.lower(event.type()),
        times.clock().iso(event.at()),
        event.incident(),
        culprit == null ? null : culprit.task(),
        culprit == null ? "" : culprit.cycle().text(times.clock()),
        event.owner(),
        event.url(),
        event.hold(),
        OccurrenceJson.of(event.occurrences(), times),
        event.text(),
        event.error().english(),
        id,
        null);
  }

  public EventJson withDeliveries(List<Delivery> all) {
    return new EventJson(
        type,
        at,
        incident,
        culprit,
        cycle,
        owner,
        url,
        hold,
        deadlines,
        text,
        error,
        id,
        all.stream().map(DeliveryJson::of).toList());
  }

  /**
   * A copy with another type, deadlines, text and id, for a message that is reworded or stands for
   * several events.
   */
  public EventJson asMessage(
      String newType, List<OccurrenceJson> newDeadlines, String newText, String newId) {
    return new EventJson(
        newType,
        at,
        incident,
        culprit,
        cycle,
        owner,
        url,
        hold,
        newDeadlines,
        newText,
        error,
        newId,
        deliveries);
  }
}
