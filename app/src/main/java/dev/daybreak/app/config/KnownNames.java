package dev.daybreak.app.config;

import dev.daybreak.core.settings.Deadline;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks names that refer to something else in the configuration, since a misspelt one could lose a
 * page.
 */
final class KnownNames {
  private KnownNames() {}

  static String one(YamlValue value, String what, Set<String> names) {
    if (!names.contains(value.text())) {
      value.report(
          ConfigPhrase.UNKNOWN_NAME.text(
              what,
              Text.quote(value.text()),
              SpellingHints.hint(
                  value.text(),
                  names,
                  what.equals("team")
                      ? ConfigPhrase.NAME_A_DEADLINES_TEAM.text()
                      : ConfigPhrase.NAME_ONE_FROM_FILE.text())));
    }
    return value.text();
  }

  static List<String> all(YamlValue list, String what, Set<String> names) {
    return list.each(item -> one(item, what, names));
  }

  /**
   * The names under an entry's {@code deadlines}, and those of the deadlines of its {@code teams}.
   */
  static Set<String> deadlines(YamlValue item, Set<String> teams, Collection<Deadline> deadlines) {
    List<String> named = all(item.get("teams"), "team", teams);
    return Stream.concat(
            item.get("deadlines").each(YamlValue::text).stream(),
            deadlines.stream()
                .filter(deadline -> named.contains(deadline.team()))
                .map(Deadline::name))
        .collect(Collectors.toSet());
  }
}
