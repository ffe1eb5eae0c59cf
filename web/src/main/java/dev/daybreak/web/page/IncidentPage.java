package dev.daybreak.web.page;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.Hold;
import dev.daybreak.watch.port.store.Stores;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One incident: how it stands, and every event of it with its deliveries, oldest first. */
public record IncidentPage(
    String id,
    List<Hold> holds,
    List<IncidentCard> cards,
    List<StoredEvent> events,
    Map<String, List<Delivery>> deliveries) {
  private static final int MOST_EVENTS = 200;

  static IncidentPage of(PageRequest request) {
    String id = request.get("id");
    Stores stores = request.backend().stores();
    List<StoredEvent> events =
        new ArrayList<>(id.isEmpty() ? List.of() : stores.events().newest(id, MOST_EVENTS));
    if (events.isEmpty()) {
      throw new BadInputException(PagePhrase.NO_SUCH_INCIDENT.text(Text.quote(id)));
    }
    Collections.reverse(events);
    return new IncidentPage(
        id,
        request.backend().holds().undecided().stream()
            .filter(hold -> hold.incident().equals(id))
            .toList(),
        IncidentCard.of(
            request, Stream.ofNullable(stores.pagingState().load().byId().get(id)).toList()),
        events,
        stores.deliveries().of(id).stream()
            .collect(Collectors.groupingBy(one -> one.posted().id())));
  }
}
