package dev.daybreak.watch.notify;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.NotifyPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.config.Recipients;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.channel.TrackedChannel;
import dev.daybreak.watch.port.store.Stores;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one channel's messages: pages first, a burst as a digest, and each until it has arrived. A
 * message is marked only after it was sent, so a crash may repeat one but never loses one.
 */
public final class RetryingSender {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  /**
   * The longest wait between tries, in seconds. With the time of the try itself and the sender's
   * pause, tries are at most 30 s apart.
   */
  private static final long LONGEST_BACKOFF = 20;

  private static final long OLDEST_NOTICE = DAY;
  private static final int TRIES_BEFORE_DETOUR = 2;
  private static final int MOST_SEARCHED = 200;

  /**
   * What all senders share. The {@code followUp} is called for each page that cannot be delivered,
   * or that was acknowledged in its service.
   */
  public record SenderContext(
      Stores stores,
      InstantSource clock,
      Supplier<Recipients> recipients,
      SignedLinks links,
      DeliveryCounts counts,
      Consumer<Delivery> followUp) {}

  private final String name;
  private final Channel channel;
  private final SenderContext context;
  private final Stores stores;
  private final Map<String, SendThrottle> throttles = new HashMap<>();
  private final Deque<Long> sentToAnyone = new ArrayDeque<>();
  private long blockedUntil = NONE;
  private long remindedAt = NONE;
  private Text error = Text.EMPTY;
  private @Nullable Text storedError;
  private final @Nullable ReceiptPoller receipts;
  private List<Delivery> unsaved = List.of();

  public RetryingSender(String name, Channel channel, SenderContext context) {
    this.name = name;
    this.channel = channel;
    this.context = context;
    stores = context.stores();
    context.counts().register(name);
    receipts =
        channel instanceof TrackedChannel tracked
            ? new ReceiptPoller(name, tracked, context)
            : null;
  }

  private long now() {
    return context.clock().instant().getEpochSecond();
  }

  /** Sends all that is due. */
  public void drain() {
    boolean more = !context.recipients().get().shadow();
    while (more) {
      more = sendNext() || (receipts != null && receipts.askNext(now()));
    }
    if (!context.recipients().get().shadow()
        && now() >= Math.max(remindedAt + MINUTE, blockedUntil)) {
      remind();
    }
  }

  /**
   * Stores the outcome of a send. Nothing more is sent until that succeeds, or a full disk would
   * cause the same message to be sent every second.
   */
  private void save(List<Delivery> outcome) {
    unsaved = outcome;
    stores.deliveries().save(outcome);
    unsaved = List.of();
    context.counts().count(outcome);
  }

  private void noteError(Text why) {
    error = why;
    if (!why.equals(storedError)) {
      stores.deliveries().saveChannelError(name, why);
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
            .map(own -> throttle(own).next(own, now))
            .filter(some -> !some.isEmpty() && throttle(some).worthTrying(some, now))
            .min(Comparator.comparing(some -> !some.get(0).page()))
            .orElse(null);
    if (message != null) {
      send(message, now);
    }
    return message != null;
  }

  private SendThrottle throttle(List<Delivery> message) {
    return throttles.computeIfAbsent(
        message.get(0).person(),
        person ->
            new SendThrottle(
                channel.capabilities(),
                channel.capabilities().limits().stream().anyMatch(ChannelCapabilities.Limit::shared)
                    ? sentToAnyone
                    : new ArrayDeque<>()));
  }

  private List<Delivery> stillWanted(long now) {
    List<Delivery> wanted = new ArrayList<>();
    List<Delivery> dropped = new ArrayList<>();
    for (Delivery one : stores.deliveries().pending()) {
      if (one.channel().equals(name)) {
        Text why = unwanted(one, now);
        (why.isEmpty() ? wanted : dropped).add(why.isEmpty() ? one : one.dropped(why));
      }
    }
    save(dropped);
    return wanted;
  }

  private Text unwanted(Delivery one, long now) {
    Event event = one.posted().event();
    if (!one.person().isEmpty() && address(one).isEmpty()) {
      return NotifyPhrase.PERSON_UNREACHABLE.text();
    }
    if (!SendThrottle.urgent(one)) {
      return now - event.at() > OLDEST_NOTICE ? NotifyPhrase.UNSENT_FOR_A_DAY.text() : Text.EMPTY;
    }
    if (!one.page()) {
      return stores.events().isResolved(event.incident())
          ? NotifyPhrase.INCIDENT_ALREADY_RESOLVED.text()
          : Text.EMPTY;
    }
    Call.CallState stage =
        stores.calls().of(event.incident()).stream()
            .filter(call -> call.page().equals(one.posted().id()))
            .map(Call::stage)
            .findFirst()
            .orElse(Call.CallState.OVER);
    if (stage == Call.CallState.OVER) {
      return NotifyPhrase.CALL_ALREADY_OVER.text();
    }
    return channel.capabilities().rings()
            && (stage == Call.CallState.ACKNOWLEDGED || stage == Call.CallState.SNOOZED)
        ? NotifyPhrase.ALREADY_ACKNOWLEDGED.text()
        : Text.EMPTY;
  }

  private @Nullable Person person(Delivery one) {
    return context.recipients().get().roster().people().get(one.person());
  }

  private String address(Delivery one) {
    Person person = person(one);
    return person == null ? "" : channel.capabilities().address(person, name);
  }

  private void send(List<Delivery> message, long now) {
    Delivery first = message.get(0);
    Person person = person(first);
    String receipt = "";
    try {
      if (!throttle(message).allows(SendThrottle.urgent(first), now)) {
        throw DeliveryException.tryLater(NotifyPhrase.RATE_LIMITED.text(), 0);
      }
      throttle(message).tried(now);
      Message written =
          new Message(
              message.stream().flatMap(this::withNews).distinct().toList(),
              address(first),
              person == null ? null : person.language(),
              buttons(message, now),
              context.recipients().get().runbook(first.posted().event(), name));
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
              NotifyPhrase.MESSAGE_UNWRITABLE.text(e.getClass().getSimpleName()), 0),
          now);
      return;
    }
    String id = receipt;
    save(
        message.stream()
            .map(
                one ->
                    one.sent(
                        new DeliveryReceipt(
                            id,
                            now(),
                            id.isEmpty() || !one.page()
                                ? DeliveryReceipt.DeliveryOutcome.UNKNOWN
                                : DeliveryReceipt.DeliveryOutcome.AWAITED)))
            .toList());
    noteError(Text.EMPTY);
    if (!SendThrottle.urgent(first)) {
      throttle(message).noticeSent(now);
    }
  }

  /**
   * Returns a delivery's event and, for a page to a person, what its route has been told since. An
   * acknowledgement covers only what its message named, and nobody should rerun a report that has
   * landed meanwhile.
   */
  private Stream<StoredEvent> withNews(Delivery delivery) {
    StoredEvent page = delivery.posted();
    Stream<StoredEvent> later =
        !delivery.page() || delivery.person().isEmpty()
            ? Stream.empty()
            : stores.events().newest(page.event().incident(), MOST_SEARCHED).stream()
                .takeWhile(one -> !one.id().equals(page.id()));
    return Stream.concat(
        Stream.of(page),
        later.filter(
            one ->
                (one.event().type() == Event.Type.JOINED || one.event().type() == Event.Type.NOTICE)
                    && one.event().callScope().route() == page.event().callScope().route()));
  }

  private List<Button> buttons(List<Delivery> message, long now) {
    Delivery first = message.get(0);
    Event event = first.posted().event();
    Person person = person(first);
    boolean decides =
        !event.hold().isEmpty()
            && (person == null
                || context.recipients().get().roster().mayDecide(person, event, now));
    List<Button> buttons = new ArrayList<>(decides ? Button.decide(event.hold()) : List.of());
    String pages =
        message.stream()
            .filter(Delivery::page)
            .map(one -> " " + one.posted().event().incident() + "/" + one.posted().calls())
            .distinct()
            .limit(20)
            .collect(Collectors.joining());
    if (first.page()) {
      buttons.add(Button.acknowledge(pages.strip()));
    }
    if (!first.person().isEmpty()) {
      buttons.replaceAll(
          button ->
              new Button(
                  button.label(),
                  button.command(),
                  context
                      .links()
                      .url(first.person(), button.command().text(), first.posted(), now)));
    }
    if (first.page() && event.hold().isEmpty() && event.culprit() != null) {
      buttons.add(Button.retry(event.incident() + "/" + first.posted().calls()));
    }
    return buttons;
  }

  /**
   * Records a failed send. A page is always retried, even after a permanent failure, because
   * someone may fix the fault.
   */
  private void fail(List<Delivery> message, DeliveryException failure, long now) {
    Text why = failure.text();
    if (!why.equals(error)) {
      LOG.warn("Channel " + name + ": " + why);
    }
    blockedUntil = now + Math.min(failure.retryAfter(), 11 * MINUTE);
    boolean hopeless = failure.permanent() || failure.retryAfter() > 30;
    // Start the fallback before saving the failure. It is triggered by the number of tries, so a
    // crash after the save would skip it.
    message.stream()
        .filter(
            one ->
                one.page()
                    && (hopeless
                        ? one.tries() < TRIES_BEFORE_DETOUR
                        : one.tries() == TRIES_BEFORE_DETOUR - 1))
        .forEach(context.followUp());
    save(
        message.stream()
            .map(
                one ->
                    failure.permanent() && !SendThrottle.urgent(one)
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
    List<StoredEvent> pages =
        !channel.capabilities().group()
            ? List.of()
            : stores.calls().open().stream()
                .flatMap(
                    call ->
                        stores.deliveries().of(call.incident()).stream()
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
      LOG.debug("Channel " + name + ": " + e.getMessage());
    }
  }
}
