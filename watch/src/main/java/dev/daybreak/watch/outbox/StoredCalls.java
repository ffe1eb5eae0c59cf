package dev.daybreak.watch.outbox;

import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.paging.CallLog;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.store.NightStore;
import java.util.List;
import java.util.stream.Stream;

/** Tells a decision what became of the calls. It reads only what it is asked about. */
public final class StoredCalls implements CallLog {
  private final Outbox outbox;

  public StoredCalls(NightStore store, Audience audience, long now) {
    outbox = new Outbox(store, audience, now);
  }

  @Override
  public boolean hasReached(Event page) {
    Call call =
        outbox.calls(page.incident()).stream()
            .filter(one -> one.open() && one.route() == page.calling().route())
            .findFirst()
            .orElse(null);
    // An unsent one goes to its route as that is when it can be sent.
    if (call == null || call.stage() == Call.Stage.UNSENT) {
      return call != null;
    }
    List<Delivery> sent =
        Stream.concat(Stream.of(call), outbox.alongside(call).stream())
            .flatMap(outbox::deliveries)
            .toList();
    List<Person> people = outbox.audience.toCall(page, outbox.now);
    boolean groupsHaveIt =
        outbox.audience.routedGroups(page).stream()
            .allMatch(channel -> sent.stream().anyMatch(one -> one.channel().equals(channel)));
    if (people.isEmpty()) {
      return groupsHaveIt;
    }
    String first = people.get(0).name();
    List<Delivery> rings = sent.stream().filter(outbox::rings).toList();
    boolean allMissed =
        call.stage() == Call.Stage.UNANSWERED
            && !rings.isEmpty()
            && rings.stream().allMatch(one -> one.receipt().outcome().missed());
    boolean alerted =
        outbox.audience.routedGroups(page).stream()
            .allMatch(
                channel ->
                    outbox.audience.carries(channel, Event.Type.JOINED)
                        || sent.stream().anyMatch(one -> one.channel().equals(channel)));
    return alerted
        && !allMissed
        && (people.stream().anyMatch(person -> call.acknowledgedBy(person.name()))
            || sent.stream().anyMatch(one -> one.person().equals(first)));
  }
}
