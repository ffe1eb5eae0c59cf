package dev.daybreak.watch.outbox;

import dev.daybreak.core.outbox.Traits;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.people.Roster;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Whom events go to, and how.
 *
 * @param channels in the order in which they are tried
 * @param shadow whether events are only recorded
 */
public record Audience(Roster roster, Map<String, Traits> channels, boolean shadow) {
  List<String> groups(Event event) {
    return named((name, traits) -> traits.group() && traits.carries().contains(event.type()));
  }

  /** The groups that an event's routes name. */
  List<String> routedGroups(Event event) {
    List<String> groups = groups(event);
    return roster.channels(event, groups).stream().filter(groups::contains).toList();
  }

  /** Those on a page's routes whom some channel can reach, in order. */
  List<Person> toCall(Event page, long now) {
    return roster.toCall(page, now).stream().filter(this::reaches).toList();
  }

  boolean carries(String channel, Event.Type type) {
    Traits traits = channels.get(channel);
    return traits != null && traits.carries().contains(type);
  }

  /** The channels that ring a person, or those that write to them. */
  List<String> reaching(Person person, boolean ringing) {
    return named(
        (name, traits) -> traits.rings() == ringing && !traits.address(person, name).isEmpty());
  }

  private List<String> named(BiPredicate<String, Traits> wanted) {
    return channels.entrySet().stream()
        .filter(channel -> wanted.test(channel.getKey(), channel.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  public boolean reaches(Person person) {
    return !reaching(person, true).isEmpty() || !reaching(person, false).isEmpty();
  }
}
