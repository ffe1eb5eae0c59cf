package dev.daybreak.web.auth;

import dev.daybreak.messages.Language;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Roster;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Someone whom the provider has vouched for.
 *
 * @param issuer the provider, so that a session ends when another one is configured
 * @param email empty unless the provider has verified it
 * @param name how to show them if they are not among the configuration's people
 */
public record SsoUser(
    String issuer, String subject, String email, String name, List<String> groups) {
  /**
   * They take the name of the configured person that they are, so that their calls are theirs.
   * Their roles come from their groups alone.
   */
  public Optional<Person> person(SsoSettings settings, Roster roster) {
    Optional<Person> known =
        Stream.<Predicate<Person>>of(
                one -> one.ssoSubject().equals(subject),
                one ->
                    !email.isEmpty()
                        && one.ssoSubject().isEmpty()
                        && one.email().equalsIgnoreCase(email))
            .map(test -> roster.people().values().stream().filter(test).toList())
            .filter(found -> found.size() == 1)
            .map(found -> found.get(0))
            .findFirst();
    return settings
        .access(groups)
        .filter(access -> settings.issuer().toString().equals(issuer))
        .map(
            access ->
                Person.named(
                    known.map(Person::name).orElse("sso " + name),
                    known.map(Person::language).orElse(Language.ENGLISH),
                    access));
  }
}
