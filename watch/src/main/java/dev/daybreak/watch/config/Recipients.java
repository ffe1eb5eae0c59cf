package dev.daybreak.watch.config;

import dev.daybreak.core.paging.Event;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Whom events go to, and how.
 *
 * @param channels in the order in which they are tried
 * @param shadow whether events are only recorded
 */
public record Recipients(Roster roster, Map<String, ChannelCapabilities> channels, boolean shadow) {
  public List<String> groups(Event event) {
    return named(
        (name, capabilities) ->
            capabilities.group() && capabilities.carries().contains(event.type()));
  }

  /** The groups that an event's routes name. */
  public List<String> routedGroups(Event event) {
    List<String> groups = groups(event);
    return roster.channels(event, groups).stream().filter(groups::contains).toList();
  }

  /** Those on a page's routes whom some channel can reach, in order. */
  public List<Person> toCall(Event page, long now) {
    return roster.toCall(page, now).stream().filter(this::reaches).toList();
  }

  public boolean carries(String channel, Event.Type type) {
    ChannelCapabilities capabilities = channels.get(channel);
    return capabilities != null && capabilities.carries().contains(type);
  }

  /**
   * The channels that can phone a person if {@code ringing} is set, or else those that can write to
   * them.
   */
  public List<String> reaching(Person person, boolean ringing) {
    return named(
        (name, capabilities) ->
            capabilities.rings() == ringing && !capabilities.address(person, name).isEmpty());
  }

  private List<String> named(BiPredicate<String, ChannelCapabilities> wanted) {
    return channels.entrySet().stream()
        .filter(channel -> wanted.test(channel.getKey(), channel.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  public boolean reaches(Person person) {
    return !reaching(person, true).isEmpty() || !reaching(person, false).isEmpty();
  }
}
