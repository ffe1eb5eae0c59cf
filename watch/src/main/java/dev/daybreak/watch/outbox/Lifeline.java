package dev.daybreak.watch.outbox;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.outbox.Channel;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Message;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.store.StoreException;
import dev.daybreak.core.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pages past the store and the outbox when Daybreak itself has been unable to decide for a minute.
 * Each recipient is told once, and again when it is over.
 */
public final class Lifeline {
  private static final long PATIENCE = MINUTE;
  private static final long BETWEEN_TRIES = 30;

  /** The first scan of a day at the largest size takes a good part of this. */
  private static final long LONGEST_SCAN = 3 * MINUTE;

  private static final System.Logger LOG = System.getLogger("daybreak");

  private record Trouble(long since, String why) {}

  private record Address(String channel, @Nullable Person person) {}

  private final Set<Address> told = new HashSet<>();
  private volatile @Nullable Trouble trouble;
  private @Nullable Posted page;
  private long triedAt = NONE;

  private volatile long scanningSince = NONE;

  /** A scan that neither works nor fails is trouble too. */
  public void began(long now) {
    scanningSince = now;
  }

  public void failed(long now, Throwable failure) {
    scanningSince = NONE;
    troubled(
        now,
        failure instanceof StoreException
            ? String.valueOf(failure.getMessage())
            : "its scan fails with " + failure.getClass().getSimpleName());
  }

  public void worked() {
    scanningSince = NONE;
    trouble = null;
  }

  private void troubled(long now, String why) {
    Trouble known = trouble;
    trouble = new Trouble(known == null ? now : known.since(), why);
  }

  /** For how many seconds the scan has done nothing but fail. */
  public long failingFor(long now) {
    Trouble known = trouble;
    return known == null ? 0 : now - known.since();
  }

  public void tend(long now, Audience audience, Map<String, Channel> channels) {
    long began = scanningSince;
    if (began != NONE && now - began >= LONGEST_SCAN) {
      troubled(now, "its scan is stuck; restart it");
    }
    Trouble known = trouble;
    Posted sent = page;
    if (known == null && sent != null) {
      Posted over =
          new Posted(
              UUID.randomUUID().toString(),
              sent.event()
                  .followedBy(
                      Event.Type.RESOLVED,
                      now,
                      Text.of("Resolved. Daybreak is deciding again.", "已解决。Daybreak 已恢复工作。")),
              1);
      told.forEach(address -> send(over, address, channels));
      told.clear();
      page = null;
    } else if (known != null
        && now - known.since() >= PATIENCE
        && now >= triedAt + BETWEEN_TRIES
        && !audience.shadow()) {
      triedAt = now;
      page =
          sent != null
              ? sent
              : new Posted(
                  UUID.randomUUID().toString(),
                  Event.plain(
                      Event.Type.PAGE,
                      now,
                      "daybreak-down-" + known.since(),
                      Text.of(
                          "Daybreak cannot watch the reports, and will page for nothing else until this is mended: {0}.",
                          "Daybreak 无法监控报表，修复之前不会再发出其他呼叫：{0}。", known.why())),
                  1);
      call(page, audience, channels, now);
    }
  }

  /** Every group, and the first person on call who can be reached. */
  private void call(Posted alarm, Audience audience, Map<String, Channel> channels, long now) {
    Consumer<Address> tell =
        address -> {
          if (!told.contains(address) && send(alarm, address, channels)) {
            told.add(address);
          }
        };
    audience.groups(alarm.event()).forEach(channel -> tell.accept(new Address(channel, null)));
    for (Person person : audience.roster().toCall(alarm.event(), now)) {
      if (told.stream().allMatch(address -> address.person() == null)) {
        Stream.concat(
                audience.reaching(person, true).stream(), audience.reaching(person, false).stream())
            .forEach(channel -> tell.accept(new Address(channel, person)));
      }
    }
  }

  private static boolean send(Posted posted, Address address, Map<String, Channel> channels) {
    Channel channel = channels.get(address.channel());
    Person person = address.person();
    if (channel == null || !channel.traits().carries().contains(posted.event().type())) {
      return false;
    }
    try {
      channel.send(
          new Message(
              List.of(posted),
              person == null ? "" : channel.traits().address(person, address.channel()),
              person == null ? null : person.language(),
              List.of()));
      LOG.log(
          System.Logger.Level.INFO,
          "Told " + address.channel() + " directly: " + posted.event().text());
      return true;
    } catch (DeliveryException | RuntimeException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Channel "
              + address.channel()
              + ": "
              + (e instanceof DeliveryException ? e.getMessage() : e.getClass().getSimpleName()));
      return false;
    }
  }
}
