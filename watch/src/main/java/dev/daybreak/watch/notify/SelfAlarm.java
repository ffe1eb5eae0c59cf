package dev.daybreak.watch.notify;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.NotifyPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.config.Recipients;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.StoreException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pages people directly, without the store or the outbox, when Daybreak has been unable to decide
 * for a minute. Each recipient is told once, and again when it is over.
 */
public final class SelfAlarm {
  private static final long PATIENCE = MINUTE;
  private static final long BETWEEN_TRIES = 30;

  /**
   * A pass of the decision loop that takes longer than this counts as stuck. At the largest
   * supported size, the day's first pass takes a good part of it.
   */
  private static final long LONGEST_PASS = 3 * MINUTE;

  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  private record ScanFailure(long since, Text why) {}

  private record AlarmDestination(String channel, @Nullable Person person) {}

  private final Set<AlarmDestination> told = new HashSet<>();
  private volatile @Nullable ScanFailure trouble;
  private @Nullable StoredEvent page;
  private long triedAt = NONE;

  private volatile long scanningSince = NONE;

  /** Notes the start of a pass, so that a pass that hangs also raises the alarm. */
  public void began(long now) {
    scanningSince = now;
  }

  public void failed(long now, Throwable failure) {
    scanningSince = NONE;
    troubled(
        now,
        failure instanceof StoreException
            ? Text.ofValue(failure)
            : NotifyPhrase.EVERY_DECISION_FAILS.text(failure.getClass().getSimpleName()));
  }

  public void worked() {
    scanningSince = NONE;
    trouble = null;
  }

  private void troubled(long now, Text why) {
    ScanFailure known = trouble;
    trouble = new ScanFailure(known == null ? now : known.since(), why);
  }

  /** For how many seconds every pass of the decision loop has failed. */
  public long failingFor(long now) {
    ScanFailure known = trouble;
    return known == null ? 0 : now - known.since();
  }

  public void check(long now, Recipients recipients, Map<String, Channel> channels) {
    long began = scanningSince;
    if (began != NONE && now - began >= LONGEST_PASS) {
      troubled(now, NotifyPhrase.DECISION_STUCK.text());
    }
    ScanFailure known = trouble;
    StoredEvent sent = page;
    if (known == null && sent != null) {
      StoredEvent over =
          new StoredEvent(
              UUID.randomUUID().toString(),
              sent.event()
                  .followedBy(Event.Type.RESOLVED, now, NotifyPhrase.SELF_ALARM_RESOLVED.text()),
              1);
      told.forEach(address -> send(over, address, channels));
      told.clear();
      page = null;
    } else if (known != null
        && now - known.since() >= PATIENCE
        && now >= triedAt + BETWEEN_TRIES
        && !recipients.shadow()) {
      triedAt = now;
      page =
          sent != null
              ? sent
              : new StoredEvent(
                  UUID.randomUUID().toString(),
                  Event.plain(
                      Event.Type.PAGE,
                      now,
                      "daybreak-down-" + known.since(),
                      NotifyPhrase.SELF_ALARM.text(known.why())),
                  1);
      call(page, recipients, channels, now);
    }
  }

  /** Sends the alarm to every group, and to the first person on call who can be reached. */
  private void call(
      StoredEvent alarm, Recipients recipients, Map<String, Channel> channels, long now) {
    Consumer<AlarmDestination> tell =
        address -> {
          if (!told.contains(address) && send(alarm, address, channels)) {
            told.add(address);
          }
        };
    recipients
        .groups(alarm.event())
        .forEach(channel -> tell.accept(new AlarmDestination(channel, null)));
    for (Person person : recipients.toCall(alarm.event(), now)) {
      if (told.stream().allMatch(address -> address.person() == null)) {
        Stream.concat(
                recipients.reaching(person, true).stream(),
                recipients.reaching(person, false).stream())
            .forEach(channel -> tell.accept(new AlarmDestination(channel, person)));
      }
    }
  }

  private static boolean send(
      StoredEvent posted, AlarmDestination address, Map<String, Channel> channels) {
    Channel channel = channels.get(address.channel());
    Person person = address.person();
    if (channel == null || !channel.capabilities().carries().contains(posted.event().type())) {
      return false;
    }
    try {
      channel.send(
          new Message(
              List.of(posted),
              person == null ? "" : channel.capabilities().address(person, address.channel()),
              person == null ? null : person.language(),
              List.of()));
      LOG.info("Told " + address.channel() + " directly: " + posted.event().text());
      return true;
    } catch (DeliveryException | RuntimeException e) {
      LOG.warn(
          "Channel "
              + address.channel()
              + ": "
              + (e instanceof DeliveryException ? e.getMessage() : e.getClass().getSimpleName()));
      return false;
    }
  }
}
