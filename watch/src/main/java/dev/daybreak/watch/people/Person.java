package dev.daybreak.watch.people;

import dev.daybreak.messages.Language;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/**
 * Someone who can be reached. A contact detail that they do not have is empty.
 *
 * @param chat their id on each chat channel, by the channel's name
 * @param owns the owners, as tasks name them, whose notices they get besides those for their own
 *     name
 * @param ssoSubject their id at the sign-in provider
 */
public record Person(
    String name,
    String phone,
    String email,
    Map<String, String> chat,
    Language language,
    Access access,
    Set<String> owns,
    String ssoSubject) {
  /** Someone who can give commands, but cannot be reached. */
  public static Person named(String name, Language language, Access access) {
    return new Person(name, "", "", Map.of(), language, access, Set.of(), "");
  }

  /** Whether they have a role for any team at all. */
  public boolean may(Role role) {
    return access.may(role);
  }

  /** Airflow joins several owners with commas. */
  public boolean owns(String owner) {
    return Arrays.stream(owner.split(",", -1))
        .map(String::strip)
        .anyMatch(one -> one.equals(name) || owns.contains(one));
  }
}
