package dev.daybreak.watch.notify;

import dev.daybreak.core.paging.CallLog;
import dev.daybreak.core.paging.Event;
import dev.daybreak.watch.config.Recipients;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.store.Stores;
import java.util.List;
import java.util.stream.Stream;

/** Tells a decision what became of the calls. It reads only what it is asked about. */
public final class StoredCallLog implements CallLog {
  private final Outbox outbox;

  public StoredCallLog(Stores stores, Recipients recipients, long now) {
    outbox = new Outbox(stores, recipients, now);
  }

  @Override
  public boolean hasReached(Event page, boolean byAnyCall) {
    Call call =
        outbox.calls(page.incident()).stream()
            .filter(one -> one.open() && one.route() == page.callScope().route())
            .findFirst()
            .orElse(null);
    // An unsent call will use its route's current recipients when it is sent, so it counts as
    // reaching them.
    if (call == null || call.stage() == Call.CallState.UNSENT) {
      return call != null;
    }
    List<Delivery> sent =
        Stream.concat(
                Stream.of(call),
                byAnyCall ? outbox.callsWithSameCause(call).stream() : Stream.empty())
            .flatMap(outbox::deliveries)
            .toList();
    List<Person> people = outbox.recipients.toCall(page, outbox.now);
    boolean groupsHaveIt =
        outbox.recipients.routedGroups(page).stream()
            .allMatch(channel -> sent.stream().anyMatch(one -> one.channel().equals(channel)));
    if (people.isEmpty()) {
      return groupsHaveIt;
    }
    String first = people.get(0).name();
    List<Delivery> rings = sent.stream().filter(outbox::rings).toList();
    boolean allMissed =
        call.stage() == Call.CallState.UNANSWERED
            && !rings.isEmpty()
            && rings.stream().allMatch(one -> one.receipt().outcome().missed());
    boolean alerted =
        outbox.recipients.routedGroups(page).stream()
            .allMatch(
                channel ->
                    outbox.recipients.carries(channel, Event.Type.JOINED)
                        || sent.stream().anyMatch(one -> one.channel().equals(channel)));
    return alerted
        && !allMissed
        && (people.stream().anyMatch(person -> call.acknowledgedBy(person.name()))
            || sent.stream().anyMatch(one -> one.person().equals(first)));
  }
}
