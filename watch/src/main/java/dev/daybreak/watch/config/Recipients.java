package dev.daybreak.watch.config;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * Whom events go to, and how.
 *
 * @param channels in the order in which they are tried
 * @param shadow whether events are only recorded
 */
public record Recipients(Roster roster, Map<String, ChannelCapabilities> channels, boolean shadow) {
  /**
   * The groups that can carry an event. Those of consumers are never among them, since events name
   * tasks and errors.
   */
  public List<String> groups(Event event) {
    Set<String> consumers = roster.consumerChannels();
    return named(
        (name, capabilities) ->
            capabilities.group()
                && !consumers.contains(name)
                && capabilities.carries().contains(event.type()));
  }

  /**
   * The groups that an event's routes name. A page that would reach nobody at all goes to every
   * group.
   */
  public List<String> routedGroups(Event event) {
    List<String> own = ownGroups(event);
    return own.isEmpty()
            && event.type() == Event.Type.PAGE
            && roster.people().values().stream()
                .noneMatch(person -> reaches(person) && person.may(Role.RESPONDER))
        ? groups(event)
        : own;
  }

  private List<String> ownGroups(Event event) {
    List<String> groups = groups(event);
    return roster.channels(event, groups).stream().filter(groups::contains).toList();
  }

  /** The groups to try, in order, when one of an event's own fails. */
  public List<String> fallbackGroups(Event event) {
    return roster.fallbackChannels(event, groups(event));
  }

  /** Those on a page's routes whom some channel can reach, in order. */
  public List<Person> toCall(Event page, long now) {
    return roster.toCall(page, now, this::reaches, !ownGroups(page).isEmpty());
  }

  /**
   * A warning for each rota that puts people on call whom no channel can reach. There is none if
   * only groups are ever told.
   */
  public List<Text> unreachableOnRotas(long now) {
    if (roster.people().values().stream().noneMatch(this::reaches)) {
      return List.of();
    }
    List<Text> warnings = new ArrayList<>();
    new TreeMap<>(roster.rotas())
        .forEach(
            (name, rota) -> {
              List<Text> lost =
                  rota.peopleFrom(now)
                      .map(roster.people()::get)
                      .filter(person -> person != null && !reaches(person))
                      .map(person -> Text.plain(person.name()))
                      .toList();
              if (!lost.isEmpty()) {
                warnings.add(WarningPhrase.UNREACHABLE_ON_ROTA.text(name, Text.names(5, lost)));
              }
            });
    return warnings;
  }

  /** Whether a page can reach any group or person at all. */
  public boolean reachAnyone() {
    return !groups(Event.plain(Event.Type.PAGE, 0, "", Text.EMPTY)).isEmpty()
        || roster.people().values().stream().anyMatch(this::reaches);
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

  /**
   * The runbook of the first of an event's deadlines that has one; empty for a consumers' channel.
   */
  public String runbook(Event event, String channel) {
    return roster.consumerChannels().contains(channel)
        ? ""
        : event.deadlines().stream()
            .map(deadline -> roster.info(deadline).runbook())
            .filter(url -> !url.isEmpty())
            .findFirst()
            .orElse("");
  }
}
