package dev.daybreak.app.config;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Route;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.port.channel.Channel;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads routes. */
final class RouteKeys {
  private RouteKeys() {}

  /**
   * A history folder reads routes too, since they decide who shares a call. Only a server checks
   * their people and channels.
   */
  static Route read(YamlValue item, Set<String> teams, Collection<Deadline> deadlines) {
    item.only("deadlines teams owners channels call approvers consumers");
    Function<String, List<String>> names = key -> item.get(key).each(YamlValue::text);
    return new Route(
        KnownNames.deadlines(item, teams, deadlines),
        Set.copyOf(names.apply("owners")),
        names.apply("channels"),
        names.apply("call"),
        names.apply("approvers"),
        names.apply("consumers"));
  }

  static void check(YamlValue root, Roster roster, Map<String, Channel> channels) {
    Set<String> channelNames = root.get("channels").names();
    Set<String> callable =
        Stream.of("people", "rotas")
            .flatMap(key -> root.get(key).names().stream())
            .collect(Collectors.toSet());
    Set<String> deadlines = root.get("deadlines").names();
    for (YamlValue item :
        root.get("routes").items().stream().filter(YamlValue::isMapping).toList()) {
      for (YamlValue name : item.get("approvers").items()) {
        Person person = roster.people().get(KnownNames.one(name, "person or rota", callable));
        if (person != null && !person.may(Role.APPROVER)) {
          name.report(ConfigPhrase.LACKS_ROLE_APPROVER.text(person.name()));
        }
      }
      checkApprovers(item, roster);
      for (YamlValue name : item.get("call").items()) {
        Person person = roster.people().get(KnownNames.one(name, "person or rota", callable));
        if (person != null
            && channels.size() == channelNames.size()
            && channels.entrySet().stream()
                .allMatch(
                    channel ->
                        channel
                            .getValue()
                            .capabilities()
                            .address(person, channel.getKey())
                            .isEmpty())) {
          name.report(ConfigPhrase.NO_CHANNEL_CAN_REACH.text(person.name()));
        }
      }
      KnownNames.all(item.get("deadlines"), "deadline", deadlines);
      for (YamlValue name : item.get("channels").items()) {
        if (roster.consumerChannels().contains(KnownNames.one(name, "channel", channelNames))) {
          name.report(ConfigPhrase.CHANNEL_IS_FOR_CONSUMERS.text(name.text()));
        }
      }
      for (YamlValue name : item.get("consumers").items()) {
        Channel channel = channels.get(KnownNames.one(name, "channel", channelNames));
        if (item.get("owners").present()
            || (channel != null
                && !(channel.capabilities().group()
                    && channel.capabilities().carries().contains(Event.Type.NOTICE)))) {
          name.report(ConfigPhrase.BAD_CONSUMERS.text());
        }
      }
    }
  }

  /**
   * A route's approvers must be able to decide for one of its teams, unless it is about other
   * owners' tasks.
   */
  private static void checkApprovers(YamlValue item, Roster roster) {
    List<String> names = item.get("approvers").each(YamlValue::text);
    List<Person> named =
        names.stream()
            .flatMap(
                name ->
                    roster.rotas().containsKey(name)
                        ? requireNonNull(roster.rotas().get(name)).peopleFrom(NONE)
                        : Stream.of(name))
            .map(roster.people()::get)
            .filter(Objects::nonNull)
            .toList();
    List<String> teams =
        Stream.concat(
                item.get("teams").each(YamlValue::text).stream(),
                item.get("deadlines").each(YamlValue::text).stream()
                    .map(deadline -> roster.info(deadline).team()))
            .filter(team -> !team.isEmpty())
            .toList();
    boolean decides =
        named.stream()
            .anyMatch(
                person ->
                    (teams.isEmpty() || item.get("owners").present())
                        ? person.may(Role.APPROVER)
                        : teams.stream()
                            .anyMatch(team -> person.access().may(Role.APPROVER, team)));
    boolean reported =
        names.stream()
            .map(roster.people()::get)
            .anyMatch(person -> person != null && !person.may(Role.APPROVER));
    if (!named.isEmpty() && !decides && !reported) {
      item.get("approvers").report(ConfigPhrase.APPROVERS_CANNOT_DECIDE.text());
    }
  }
}
