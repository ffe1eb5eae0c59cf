package dev.daybreak.watch.port.channel;

import dev.daybreak.core.paging.Event;
import dev.daybreak.watch.people.Person;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a channel can do, and what its service allows.
 *
 * @param group whether it has an audience of its own, such as a chat room
 * @param direct how it reaches one person
 */
public record ChannelCapabilities(
    boolean group, Direct direct, Set<Event.Type> carries, List<Limit> limits) {
  /** Which of a person's addresses the channel uses to reach them directly. */
  public enum Direct {
    NOT_AT_ALL,
    CHAT,
    EMAIL,
    PHONE
  }

  /**
   * At most so many messages in so many seconds, to one recipient or, if {@code shared}, to all
   * together.
   */
  public record Limit(int messages, long seconds, boolean shared) {
    public Limit(int messages, long seconds) {
      this(messages, seconds, false);
    }
  }

  public static ChannelCapabilities chat(boolean group, Direct direct, Limit... limits) {
    return new ChannelCapabilities(group, direct, EnumSet.allOf(Event.Type.class), List.of(limits));
  }

  public static ChannelCapabilities phone(Limit... limits) {
    return new ChannelCapabilities(false, Direct.PHONE, Set.of(Event.Type.PAGE), List.of(limits));
  }

  public boolean rings() {
    return direct == Direct.PHONE;
  }

  /** Empty if this channel, under its name, cannot reach the person. */
  public String address(Person person, String channel) {
    return switch (direct) {
      case NOT_AT_ALL -> "";
      case CHAT -> person.chat().getOrDefault(channel, "");
      case EMAIL -> person.email();
      case PHONE -> person.phone();
    };
  }
}
