package dev.daybreak.watch.outbox;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Channel;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Message;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.outbox.TrackedChannel;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.store.NightStore;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends one channel's messages: pages first, a burst as a digest, and each until it has arrived. A
 * message is marked only after it was sent, so a crash may repeat one but never loses one.
 */
public final class Sender {
  private static final System.Logger LOG = System.getLogger("daybreak");

  /** With a try's own time and the rest between steps, that makes 30 s at most. */
  private static final long LONGEST_BACKOFF = 20;

  private static final long OLDEST_NOTICE = DAY;
  private static final int TRIES_BEFORE_DETOUR = 2;
  private static final int MOST_SEARCHED = 200;

  /**
   * What all senders share. The {@code followUp} hears of each page that is not arriving, or was
   * acknowledged in its service.
   */
  public record Office(
      NightStore store,
      InstantSource clock,
      Supplier<Audience> audience,
      SignedLinks links,
      DeliveryCounts counts,
      Consumer<Delivery> followUp) {}

  private final String name;
  private final Channel channel;
  private final Office office;
  private final NightStore store;
  private final Map<String, Pace> paces = new HashMap<>();
  private long blockedUntil = NONE;
  private long remindedAt = NONE;
  private String error = "";
  private @Nullable String storedError;
  private final @Nullable Receipts receipts;
  private List<Delivery> unsaved = List.of();

  public Sender(String name, Channel channel, Office office) {
    this.name = name;
    this.channel = channel;
    this.office = office;
    store = office.store();
    receipts =
        channel instanceof TrackedChannel tracked ? new Receipts(name, tracked, office) : null;
  }

  private long now() {
    return office.clock().instant().getEpochSecond();
  }

  /** Sends all that is due. */
  public void drain() {
    boolean more = !office.audience().get().shadow();
    while (more) {
      more = sendNext() || (receipts != null && receipts.askNext(now()));
    }
    if (!office.audience().get().shadow() && now() >= Math.max(remindedAt + MINUTE, blockedUntil)) {
      remind();
    }
  }

  /**
   * Until what became of a message is stored nothing more is sent, or a full disk would have it
   * sent every second.
   */
  private void save(List<Delivery> outcome) {
    unsaved = outcome;
    store.save(outcome);
    unsaved = List.of();
    office.counts().count(outcome);
  }

  private void noteError(String why) {
    error = why;
    if (!why.equals(storedError)) {
      store.calls().channelError(name, why);
      storedError = why;
    }
  }

  private boolean sendNext() {
    save(unsaved);
    long now = now();
    List<Delivery> waiting = stillWanted(now);
    if (now < blockedUntil) {
      waiting.stream()
          .filter(one -> one.page() && one.tries() == 0)
          .forEach(
              page ->
                  fail(List.of(page), DeliveryException.tryLater(error, blockedUntil - now), now));
      return false;
    }
    List<Delivery> message =
        waiting.stream()
            .collect(
                Collectors.groupingBy(Delivery::person, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(own -> pace(own).next(own, now))
            .filter(some -> !some.isEmpty() && pace(some).worthTrying(some, now))
            .min(Comparator.comparing(some -> !some.get(0).page()))
            .orElse(null);
    if (message != null) {
      send(message, now);
    }
    return message != null;
  }

  private Pace pace(List<Delivery> message) {
    return paces.computeIfAbsent(message.get(0).person(), person -> new Pace(channel.traits()));
  }

  private List<Delivery> stillWanted(long now) {
    List<Delivery> wanted = new ArrayList<>();
    List<Delivery> dropped = new ArrayList<>();
    for (Delivery one : store.pending()) {
      if (one.channel().equals(name)) {
        String why = unwanted(one, now);
        (why.isEmpty() ? wanted : dropped).add(why.isEmpty() ? one : one.dropped(why));
      }
    }
    save(dropped);
    return wanted;
  }

  private String unwanted(Delivery one, long now) {
    Event event = one.posted().event();
    if (!one.person().isEmpty() && address(one).isEmpty()) {
      return "its person can no longer be reached this way";
    }
    if (!Pace.urgent(one)) {
      return now - event.at() > OLDEST_NOTICE ? "it could not be sent for a day" : "";
    }
    if (!one.page()) {
      return store.resolved(event.incident()) ? "its incident had resolved" : "";
    }
    Call.Stage stage =
        store.calls().of(event.incident()).stream()
            .filter(call -> call.page().equals(one.posted().id()))
            .map(Call::stage)
            .findFirst()
            .orElse(Call.Stage.OVER);
    if (stage == Call.Stage.OVER) {
      return "its call was over";
    }
    return channel.traits().rings()
            && (stage == Call.Stage.ACKNOWLEDGED || stage == Call.Stage.SNOOZED)
        ? "it had been acknowledged"
        : "";
  }

  private @Nullable Person person(Delivery one) {
    return office.audience().get().roster().people().get(one.person());
  }

  private String address(Delivery one) {
    Person person = person(one);
    return person == null ? "" : channel.traits().address(person, name);
  }

  private void send(List<Delivery> message, long now) {
    Delivery first = message.get(0);
    Person person = person(first);
    String receipt = "";
    try {
      if (!pace(message).allows(Pace.urgent(first), now)) {
        throw DeliveryException.tryLater("the service's limit on messages has been reached", 0);
      }
      pace(message).tried(now);
      Message written =
          new Message(
              message.stream().flatMap(this::withJoined).distinct().toList(),
              address(first),
              person == null ? null : person.language(),
              buttons(message, now));
      if (channel instanceof TrackedChannel tracked) {
        receipt = tracked.place(written);
      } else {
        channel.send(written);
      }
    } catch (DeliveryException e) {
      fail(message, e, now());
      return;
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      fail(
          message,
          DeliveryException.tryLater(
              "it could not be written (" + e.getClass().getSimpleName() + ")", 0),
          now);
      return;
    }
    String id = receipt;
    save(
        message.stream()
            .map(
                one ->
                    one.sent(
                        new Receipt(
                            id,
                            now(),
                            id.isEmpty() || !one.page()
                                ? Receipt.Outcome.UNKNOWN
                                : Receipt.Outcome.AWAITED)))
            .toList());
    noteError("");
    if (!Pace.urgent(first)) {
      pace(message).noticeSent(now);
    }
  }

  /**
   * An acknowledgement covers what its message named, so a person also hears of the deadlines that
   * have joined since.
   */
  private Stream<Posted> withJoined(Delivery delivery) {
    Posted page = delivery.posted();
    Stream<Posted> later =
        !delivery.page() || delivery.person().isEmpty()
            ? Stream.empty()
            : store.events(page.event().incident(), MOST_SEARCHED).stream()
                .takeWhile(one -> !one.id().equals(page.id()));
    return Stream.concat(
        Stream.of(page),
        later.filter(
            one ->
                one.event().type() == Event.Type.JOINED
                    && one.event().calling().route() == page.event().calling().route()));
  }

  private List<Button> buttons(List<Delivery> message, long now) {
    Delivery first = message.get(0);
    Event event = first.posted().event();
    List<Button> buttons =
        new ArrayList<>(event.hold().isEmpty() ? List.of() : Button.decide(event.hold()));
    String pages =
        message.stream()
            .filter(Delivery::page)
            .map(one -> " " + one.posted().event().incident() + "/" + one.posted().calls())
            .distinct()
            .limit(20)
            .collect(Collectors.joining());
    if (first.page()) {
      buttons.add(Button.of("Acknowledge", "确认", "ack" + pages));
    }
    if (!first.person().isEmpty()) {
      buttons.replaceAll(
          button ->
              new Button(
                  button.label(),
                  button.command(),
                  office.links().url(first.person(), button.command(), first.posted(), now)));
    }
    if (first.page() && event.hold().isEmpty() && event.culprit() != null) {
      buttons.add(
          Button.of("Retry", "重试", "retry " + event.incident() + "/" + first.posted().calls()));
    }
    return buttons;
  }

  /** A page is never given up on, since the fault may be mended. */
  private void fail(List<Delivery> message, DeliveryException failure, long now) {
    String why = String.valueOf(failure.getMessage());
    if (!why.equals(error)) {
      LOG.log(System.Logger.Level.WARNING, "Channel " + name + ": " + why);
    }
    blockedUntil = now + Math.min(failure.retryAfter(), 11 * MINUTE);
    boolean hopeless = failure.permanent() || failure.retryAfter() > 30;
    // The detour comes first, since after a crash only the same count of tries brings it about
    // again.
    message.stream()
        .filter(
            one ->
                one.page()
                    && (hopeless
                        ? one.tries() < TRIES_BEFORE_DETOUR
                        : one.tries() == TRIES_BEFORE_DETOUR - 1))
        .forEach(office.followUp());
    save(
        message.stream()
            .map(
                one ->
                    failure.permanent() && !Pace.urgent(one)
                        ? one.dropped(why)
                        : one.failed(
                            why,
                            now
                                + (failure.permanent()
                                    ? LONGEST_BACKOFF
                                    : Math.min(LONGEST_BACKOFF, 1L << Math.min(one.tries(), 10)))))
            .toList());
    noteError(why);
  }

  private void remind() {
    remindedAt = now();
    List<Posted> pages =
        !channel.traits().group()
            ? List.of()
            : store.calls().open().stream()
                .flatMap(
                    call ->
                        store.deliveries(call.incident()).stream()
                            .filter(
                                one ->
                                    one.posted().id().equals(call.page())
                                        && one.channel().equals(name)
                                        && one.progress() == Delivery.Progress.SENT)
                            .limit(1))
                .map(Delivery::posted)
                .toList();
    try {
      if (!pages.isEmpty()) {
        channel.remind(pages);
      }
    } catch (DeliveryException | RuntimeException e) {
      LOG.log(System.Logger.Level.DEBUG, "Channel " + name + ": " + e.getMessage());
    }
  }
}
