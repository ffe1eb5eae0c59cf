package dev.daybreak.watch.outbox;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.people.Roster;
import dev.daybreak.core.store.Batch;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Addresses events, and keeps their calls going. All that it does goes into one batch, for its
 * owner to commit.
 */
public final class Dispatch {
  private static final long TEST_LASTS = 3 * MINUTE;

  public final Batch batch;
  private final Outbox outbox;
  private final Escalation escalation;
  private final Audience audience;
  private final Roster roster;
  private final long now;

  /** The {@code ledger} is null for the stored one. */
  public Dispatch(NightStore store, Audience audience, long now, @Nullable Ledger ledger) {
    this.audience = audience;
    this.now = now;
    roster = audience.roster();
    outbox = new Outbox(store, audience, now);
    batch = outbox.batch;
    escalation = new Escalation(outbox, () -> ledger != null ? ledger : store.ledger(), this::post);
  }

  public long now() {
    return now;
  }

  public void post(Event event) {
    post(event, false);
  }

  /** A new page replaces the call on its route, and with it any acknowledgement. */
  public void post(Event event, boolean summary) {
    boolean page = event.type() == Event.Type.PAGE;
    boolean resolves = event.type() == Event.Type.RESOLVED;
    List<Call> calls =
        outbox.calls(event.incident()).stream()
            .filter(call -> resolves || call.route() == event.calling().route())
            .toList();
    boolean ends = resolves || event.calling().ends();
    Posted posted =
        new Posted(
            UUID.randomUUID().toString(),
            event,
            outbox.lastNumber(event.incident()) + (page ? 1 : 0),
            ends || event.type() == Event.Type.ACKNOWLEDGED
                ? calls.stream().map(Call::number).toList()
                : List.of());
    outbox.add(posted);
    if (page || ends) {
      calls.stream().filter(Call::open).forEach(call -> outbox.save(call.over()));
    }
    Set<Outbox.Address> addresses = new LinkedHashSet<>();
    audience.routedGroups(event).stream()
        .filter(channel -> !page || !isAlerted(Call.of(posted), channel))
        .forEach(channel -> addresses.add(new Outbox.Address(channel, "")));
    readers(event)
        .forEach(
            person ->
                audience
                    .reaching(person, false)
                    .forEach(channel -> addresses.add(new Outbox.Address(channel, person.name()))));
    if (!page && (resolves || !calls.isEmpty())) {
      addresses.addAll(toldBefore(posted, calls));
    }
    addresses.forEach(address -> outbox.deliver(posted, address, 0, summary));
    if (page) {
      escalation.ring(Call.of(posted), posted, summary);
    } else if (ends) {
      calls.forEach(this::handOverAlerts);
    }
  }

  /**
   * Whether a service that rings by its own rules, as PagerDuty does, has an alert for the same
   * trouble.
   */
  private boolean isAlerted(Call call, String channel) {
    return !audience.carries(channel, Event.Type.JOINED)
        && outbox.alongside(call).stream()
            .filter(Call::open)
            .flatMap(outbox::deliveries)
            .anyMatch(one -> one.channel().equals(channel));
  }

  /** A call that counted on an ended call's alert needs one of its own. */
  private void handOverAlerts(Call ended) {
    for (Call other : outbox.alongside(ended)) {
      Posted page =
          other.open() && other.stage() != Call.Stage.ACKNOWLEDGED
              ? outbox.page(other).orElse(null)
              : null;
      for (String channel :
          page == null
              ? List.<String>of()
              : audience.routedGroups(escalation.current(page.event()))) {
        if (!isAlerted(other, channel)
            && outbox.deliveries(other).noneMatch(one -> one.channel().equals(channel))) {
          outbox.deliver(requireNonNull(page), new Outbox.Address(channel, ""), 0, false);
        }
      }
    }
  }

  /** Where there is no group to read it, a notice that nobody owns goes to whoever is on call. */
  private List<Person> readers(Event event) {
    if (event.type() != Event.Type.NOTICE && event.type() != Event.Type.APPROVAL) {
      return List.of();
    }
    List<Person> own =
        (event.type() == Event.Type.NOTICE ? roster.owners(event) : roster.approvers(event, now))
            .stream().filter(audience::reaches).toList();
    return own.isEmpty() && audience.groups(event).isEmpty()
        ? roster.toCall(event, now).stream().limit(1).toList()
        : own;
  }

  /** Those who had some calls' pages; for a resolution, all who heard anything. */
  private List<Outbox.Address> toldBefore(Posted posted, List<Call> calls) {
    Event.Type type = posted.event().type();
    Event.Type asked = posted.event().calling().ends() ? Event.Type.RESOLVED : type;
    return (type == Event.Type.RESOLVED
            ? outbox.deliveries(posted.event().incident()).stream()
            : calls.stream().flatMap(outbox::deliveries))
        .filter(one -> audience.carries(one.channel(), asked))
        .map(Outbox.Address::of)
        .toList();
  }

  /** Redials and escalates what is due. */
  public void tick() {
    for (Call stored : outbox.store.calls().open()) {
      boolean due =
          stored.test()
              ? now >= stored.at() + TEST_LASTS
              : stored.stage() == Call.Stage.UNSENT
                  || (now >= stored.turn().next()
                      && (stored.stage() == Call.Stage.RINGING
                          || stored.stage() == Call.Stage.SNOOZED));
      if (due && outbox.current(stored).equals(stored)) {
        outbox
            .page(stored)
            .ifPresentOrElse(page -> goOn(stored, page), () -> outbox.save(stored.over()));
      }
    }
  }

  private void goOn(Call call, Posted page) {
    if (call.test()) {
      post(
          page.event().followedBy(Event.Type.RESOLVED, now, Text.of("The test is over.", "测试结束。")));
    } else if (call.stage() != Call.Stage.UNSENT) {
      escalation.ring(call, page, false);
    } else if (escalation.canSend(page.event())) {
      post(escalation.current(page.event()));
    }
  }

  /**
   * Stops a call: for good, or with an {@code until} other than {@link Times#NONE}, until then. It
   * also stops the calls about the same trouble that have come to the same person. Returns all that
   * it stopped.
   */
  public List<Call> quiet(Call call, String by, long until, Function<Call, Text> words) {
    Call own = outbox.current(call);
    if (own.stage() == Call.Stage.ACKNOWLEDGED
        && until == NONE
        && !own.acknowledgedBy(by)
        && isWith(own, by)) {
      outbox.save(own.at(Call.Stage.ACKNOWLEDGED, own.by() + ", " + by));
    }
    List<Call> covered =
        Stream.concat(
                Stream.of(own), outbox.alongside(call).stream().filter(other -> isWith(other, by)))
            .filter(one -> one.open() && !(one.stage() == Call.Stage.ACKNOWLEDGED && until == NONE))
            .toList();
    for (Call one : covered) {
      outbox.save(until == NONE ? one.at(Call.Stage.ACKNOWLEDGED, by) : one.snoozed(by, until));
      outbox
          .page(one)
          .ifPresent(
              page ->
                  post(
                      escalation
                          .current(page.event())
                          .followedBy(
                              until == NONE ? Event.Type.ACKNOWLEDGED : Event.Type.NOTICE,
                              now,
                              words.apply(one))));
    }
    return covered;
  }

  /** The deadlines that a call is for by now. */
  public List<String> deadlines(Call call) {
    return outbox
        .page(call)
        .map(page -> escalation.current(page.event()).deadlines())
        .orElse(List.of());
  }

  /** Puts what a person did on the timeline of each call that is about it. */
  public void tellCalled(Predicate<Event> about, Text words) {
    outbox.store.calls().open().stream()
        .flatMap(call -> outbox.page(call).stream())
        .map(Posted::event)
        .filter(about)
        .forEach(page -> post(escalation.current(page).followedBy(Event.Type.NOTICE, now, words)));
  }

  /** Whether a call has come to a person. */
  public boolean isWith(Call call, String person) {
    return call.turn().person().equals(person)
        || outbox.deliveries(call).anyMatch(one -> one.person().equals(person));
  }

  /** Whether a call's route names a person now. */
  public boolean isFor(Call call, String person) {
    return outbox.page(call).stream()
        .flatMap(page -> roster.toCall(escalation.current(page.event()), now).stream())
        .anyMatch(one -> one.name().equals(person));
  }

  /** Acts on a page that is not arriving, or on what its service has said of it. */
  public void followUp(Delivery delivery) {
    if (delivery.receipt().outcome() != Receipt.Outcome.ACKNOWLEDGED) {
      escalation.detour(delivery);
      return;
    }
    String by = delivery.error();
    outbox.calls(delivery.posted().event().incident()).stream()
        .filter(call -> call.page().equals(delivery.posted().id()))
        .forEach(
            call ->
                quiet(
                    call,
                    by,
                    NONE,
                    any ->
                        Text.of(
                            "{0} has acknowledged {1} in {2}.",
                            "{0} 已在 {2} 中确认 {1}。", by, call.incident(), delivery.channel())));
  }

  /** Renaming or replacing a channel must not lose what still waits for it. */
  public void readdress() {
    for (Delivery one :
        audience.channels().isEmpty() ? List.<Delivery>of() : outbox.store.pending()) {
      if (!audience.channels().containsKey(one.channel())) {
        batch.deliveries.add(one.dropped("its channel was removed"));
        escalation.detour(one);
      }
    }
  }

  /** Sends a page to some people and groups, whatever the routes say. */
  void postTo(Event page, Set<Outbox.Address> addresses) {
    Posted posted = new Posted(UUID.randomUUID().toString(), page, 1);
    outbox.add(posted);
    addresses.forEach(address -> outbox.deliver(posted, address, 0, false));
    outbox.save(Call.of(posted));
  }
}
