package dev.daybreak.app.config;

import static java.util.Objects.requireNonNull;

import dev.daybreak.channels.email.Email;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.text.Contacts;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.people.Rota;
import dev.daybreak.watch.people.RotaFeed;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads people, rotas and escalation. */
final class PeopleKeys {
  private final SettingsFile file;
  private final Secrets secrets;
  private final Set<String> personNames;
  private final Set<String> identities = new HashSet<>();
  final Roster roster;

  /** By the name of their rota. */
  final Map<String, FeedAddress> feeds = new LinkedHashMap<>();

  PeopleKeys(SettingsFile file, Map<String, Channel> channels, Language usual, Secrets secrets) {
    this.file = file;
    this.secrets = secrets;
    YamlValue root = file.root();
    personNames = root.get("people").names();
    Map<String, Person> people = root.get("people").named(item -> person(item, usual));
    YamlValue escalation = root.get("escalation").only("redial_after calls_each rounds");
    Roster.EscalationRules rules = Roster.EscalationRules.DEFAULT;
    roster =
        new Roster(
            people,
            root.get("rotas").named(this::rota),
            file.settings().routes(),
            new Roster.EscalationRules(
                escalation.get("redial_after").lengthAtLeast(1, rules.redialAfter()),
                escalation.get("calls_each").integer(1, 10, rules.callsEach()),
                escalation.get("rounds").integer(1, 100, rules.rounds())),
            file.settings().deadlines().stream()
                .collect(Collectors.toMap(Deadline::name, Deadline::info)));
    RouteKeys.check(root, roster, channels);
    for (YamlValue item :
        root.get("channels").items().stream()
            .filter(
                one ->
                    one.isMapping()
                        && one.get("name").present()
                        && channels.containsKey(one.get("name").text()))
            .toList()) {
      String name = item.get("name").text();
      ChannelCapabilities capabilities = requireNonNull(channels.get(name)).capabilities();
      if (!capabilities.group()
          && people.values().stream()
              .allMatch(person -> capabilities.address(person, name).isEmpty())) {
        item.report(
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

  private Person person(YamlValue item, Language usual) {
    item.only("name phone email chat language roles teams owns sso_subject");
    Set<String> channels = file.root().get("channels").names();
    Map<String, String> chat = new HashMap<>();
    item.get("chat")
        .entries()
        .forEach(
            (channel, id) -> {
              if (!channels.contains(channel)) {
                id.report(
                    ConfigPhrase.UNKNOWN_CHANNEL.text(
                        Text.quote(channel),
                        SpellingHints.hint(
                            channel, channels, ConfigPhrase.NAME_ONE_UNDER_CHANNELS.text())));
              }
              if (id.text().matches("@all|.*\\|.*")
                  || !identities.add(channel + " " + id.text().toLowerCase(Locale.ROOT))) {
                id.report(ConfigPhrase.CHAT_ID_SHARED.text());
              }
              chat.put(channel, id.text());
            });
    return new Person(
        item.get("name").text(),
        item.get("phone").orElse(Contacts::phone, ""),
        item.get("email").orElse(Email::checked, ""),
        chat,
        item.get("language").orElse(Contacts::language, usual),
        AccessKeys.read(item, file.teams(), Set.of(Role.RESPONDER)),
        Set.copyOf(item.get("owns").each(YamlValue::text)),
        item.get("sso_subject").orElse(Function.identity(), ""));
  }

  private Rota rota(YamlValue item) {
    item.only("name people start days_each shifts calendar " + ConnectionOptions.KEYS);
    if (personNames.contains(item.get("name").text())) {
      throw item.get("name").error(ConfigPhrase.NAME_TAKEN_BY_PERSON.text());
    }
    WallClock clock = file.settings().clock();
    List<String> turns = KnownNames.all(item.get("people"), "person", personNames);
    List<Rota.Shift> shifts =
        item.get("shifts")
            .each(
                shift -> {
                  long[] span = file.span(shift.only("from until person"));
                  return new Rota.Shift(
                      span[0],
                      span[1],
                      KnownNames.one(shift.required("person", "backup"), "person", personNames));
                });
    long start =
        turns.size() > 1 || item.get("start").present()
            ? clock.wall(
                item.required("start", "2026-01-05 10:00").parse(file::writtenTime).instant(clock))
            : 0;
    YamlValue calendar = item.get("calendar");
    if (calendar.present()) {
      // PagerDuty and Opsgenie give their feeds' addresses with the scheme webcal.
      String address =
          secrets
              .text(calendar, "https://made-up.invalid")
              .replaceFirst("(?i)^webcals?:", "https:");
      feeds.put(
          item.get("name").text(),
          new FeedAddress(
              calendar.parse(written -> Secrets.url(address)),
              ConnectionOptions.read(item, secrets)));
    }
    return new Rota(
        turns,
        clock,
        start,
        item.get("days_each").integer(1, 366, 7),
        shifts,
        calendar.present() ? new RotaFeed() : null);
  }
}
