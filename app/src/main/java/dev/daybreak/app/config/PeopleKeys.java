package dev.daybreak.app.config;

import static java.util.Objects.requireNonNull;

import dev.daybreak.channels.email.Email;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Route;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.Contacts;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.people.Rota;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads people, rotas, routes and escalation. Every name in them must be known, since a misspelt
 * one would lose a page.
 */
final class PeopleKeys {
  private final SettingsFile file;
  private final Map<String, Channel> channels;
  private final Map<String, Person> people;
  private final Map<String, Rota> rotas;
  final Roster roster;

  PeopleKeys(SettingsFile file, Map<String, Channel> channels, Language usual) {
    this.file = file;
    this.channels = channels;
    YamlValue root = file.root();
    Set<String> identities = new HashSet<>();
    people = root.get("people").named(item -> person(item, channels, usual, identities));
    Set<String> names = people.keySet();
    rotas = root.get("rotas").named(item -> rota(item, names, file));
    root.get("routes").items().forEach(this::checkRoute);
    YamlValue escalation = root.get("escalation").only("redial_after calls_each rounds");
    Roster.EscalationRules rules = Roster.EscalationRules.DEFAULT;
    roster =
        new Roster(
            people,
            rotas,
            file.settings().routes(),
            new Roster.EscalationRules(
                escalation.get("redial_after").lengthAtLeast(1, rules.redialAfter()),
                escalation.get("calls_each").integer(1, 10, rules.callsEach()),
                escalation.get("rounds").integer(1, 100, rules.rounds())));
    for (YamlValue item : root.get("channels").items()) {
      String name = item.get("name").text();
      ChannelCapabilities capabilities = requireNonNull(channels.get(name)).capabilities();
      if (!capabilities.group()
          && people.values().stream()
              .allMatch(person -> capabilities.address(person, name).isEmpty())) {
        throw item.error(
            ConfigPhrase.CHANNEL_WOULD_REACH_NOBODY.text(
                name,
                capabilities.rings()
                    ? ConfigPhrase.PHONE.text()
                    : capabilities.direct() == ChannelCapabilities.Direct.EMAIL
                        ? ConfigPhrase.EMAIL.text()
                        : "chat: {" + name + ": ID}"));
      }
    }
  }

  private static String known(YamlValue value, String what, Set<String> names) {
    if (!names.contains(value.text())) {
      throw value.error(
          ConfigPhrase.UNKNOWN_NAME.text(
              what,
              Text.quote(value.text()),
              SpellingHints.hint(value.text(), names, ConfigPhrase.NAME_ONE_FROM_FILE.text())));
    }
    return value.text();
  }

  private static List<String> allKnown(YamlValue list, String what, Set<String> names) {
    return list.items().stream().map(item -> known(item, what, names)).toList();
  }

  private static Person person(
      YamlValue item, Map<String, Channel> channels, Language usual, Set<String> identities) {
    item.only("name phone email chat language roles owns");
    Map<String, String> chat = new HashMap<>();
    item.get("chat")
        .entries()
        .forEach(
            (channel, id) -> {
              if (!channels.containsKey(channel)) {
                throw id.error(
                    ConfigPhrase.UNKNOWN_CHANNEL.text(
                        Text.quote(channel),
                        SpellingHints.hint(
                            channel,
                            channels.keySet(),
                            ConfigPhrase.NAME_ONE_UNDER_CHANNELS.text())));
              }
              if (id.text().matches("@all|.*\\|.*")
                  || !identities.add(channel + " " + id.text().toLowerCase(Locale.ROOT))) {
                throw id.error(ConfigPhrase.CHAT_ID_SHARED.text());
              }
              chat.put(channel, id.text());
            });
    Set<Role> roles =
        item.get("roles").present()
            ? item.get("roles").items().stream()
                .map(role -> role.parse(Vocabulary.of("role", Role.class)::parse))
                .collect(Collectors.toSet())
            : Set.of(Role.RESPONDER);
    return new Person(
        item.get("name").text(),
        item.get("phone").orElse(Contacts::phone, ""),
        item.get("email").orElse(Email::checked, ""),
        chat,
        item.get("language").orElse(Contacts::language, usual),
        roles,
        item.get("owns").items().stream().map(YamlValue::text).collect(Collectors.toSet()));
  }

  private static Rota rota(YamlValue item, Set<String> people, SettingsFile file) {
    item.only("name people start days_each shifts");
    if (people.contains(item.get("name").text())) {
      throw item.get("name").error(ConfigPhrase.NAME_TAKEN_BY_PERSON.text());
    }
    WallClock clock = file.settings().clock();
    List<String> turns = allKnown(item.get("people"), "person", people);
    List<Rota.Shift> shifts =
        item.get("shifts").items().stream()
            .map(
                shift -> {
                  long[] span = file.span(shift.only("from until person"));
                  return new Rota.Shift(
                      span[0],
                      span[1],
                      known(shift.required("person", "backup"), "person", people));
                })
            .toList();
    long start =
        turns.size() > 1 || item.get("start").present()
            ? clock.wall(
                item.required("start", "2026-01-05 10:00").parse(file::writtenTime).instant(clock))
            : 0;
    return new Rota(turns, clock, start, item.get("days_each").integer(1, 366, 7), shifts);
  }

  /**
   * A history folder reads routes too, since they decide who shares a call. Only a server checks
   * their names.
   */
  static Route route(YamlValue item) {
    item.only("deadlines owners channels call approvers");
    Function<String, List<String>> names =
        key -> item.get(key).items().stream().map(YamlValue::text).toList();
    return new Route(
        Set.copyOf(names.apply("deadlines")),
        Set.copyOf(names.apply("owners")),
        names.apply("channels"),
        names.apply("call"),
        names.apply("approvers"));
  }

  private void checkRoute(YamlValue item) {
    Set<String> callable =
        Stream.concat(people.keySet().stream(), rotas.keySet().stream())
            .collect(Collectors.toSet());
    for (YamlValue name : item.get("approvers").items()) {
      Person person = people.get(name.text());
      if (person != null && !person.may(Role.APPROVER)) {
        throw name.error(ConfigPhrase.LACKS_ROLE_APPROVER.text(person.name()));
      }
    }
    for (YamlValue name : item.get("call").items()) {
      Person person = people.get(name.text());
      if (person != null
          && channels.entrySet().stream()
              .allMatch(
                  channel ->
                      channel
                          .getValue()
                          .capabilities()
                          .address(person, channel.getKey())
                          .isEmpty())) {
        throw name.error(ConfigPhrase.NO_CHANNEL_CAN_REACH.text(person.name()));
      }
    }
    Set<String> deadlines =
        file.settings().deadlines().stream().map(Deadline::name).collect(Collectors.toSet());
    item.get("deadlines").items().forEach(name -> known(name, "deadline", deadlines));
    item.get("channels").items().forEach(name -> known(name, "channel", channels.keySet()));
    item.get("call").items().forEach(name -> known(name, "person or rota", callable));
    item.get("approvers").items().forEach(name -> known(name, "person or rota", callable));
  }
}
