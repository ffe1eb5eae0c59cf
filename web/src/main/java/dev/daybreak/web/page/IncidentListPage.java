package dev.daybreak.web.page;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.Hold;
import dev.daybreak.watch.port.store.RuleBreach;
import dev.daybreak.watch.port.store.Stores;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The open holds and incidents, and the last event of some earlier incidents. */
public record IncidentListPage(
    List<Hold> holds, List<IncidentCard> cards, int notShown, List<Event> earlier) {
  private static final int MOST_EVENTS = 200;
  private static final int MOST_SHOWN = 30;

  static IncidentListPage of(PageRequest request) {
    Stores stores = request.backend().stores();
    List<Hold> holds = request.backend().holds().undecided();
    List<List<Incident>> open =
        stores.pagingState().load().byId().values().stream()
            .sorted(Comparator.comparing(parts -> !IncidentCard.hasPaged(parts)))
            .toList();
    List<RuleBreach> breaches = stores.breaches().open();
    Set<String> listed =
        Stream.of(
                holds.stream().map(Hold::incident),
                open.stream().map(parts -> parts.get(0).id()),
                breaches.stream().map(RuleBreach::incident))
            .flatMap(Function.identity())
            .collect(Collectors.toCollection(HashSet::new));
    List<IncidentCard> cards =
        Stream.concat(
                IncidentCard.of(request, open.stream().limit(MOST_SHOWN).toList()).stream(),
                breaches.stream().map(breach -> IncidentCard.of(request, breach)))
            .toList();
    return new IncidentListPage(
        holds,
        cards,
        Math.max(0, open.size() - MOST_SHOWN),
        stores.events().newest("", MOST_EVENTS).stream()
            .map(StoredEvent::event)
            .filter(event -> listed.add(event.incident()))
            .limit(MOST_SHOWN)
            .toList());
  }
}
