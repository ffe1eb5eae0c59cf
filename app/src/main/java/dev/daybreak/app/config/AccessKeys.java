package dev.daybreak.app.config;

import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.watch.people.Access;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.TeamFilter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the roles and teams of a person, or of a sign-in group. */
final class AccessKeys {
  private AccessKeys() {}

  /**
   * A role is limited to the entry's own {@code teams}, unless it is written with teams of its own.
   */
  static Access read(YamlValue item, Set<String> teams, Set<Role> usual) {
    Set<String> own = new TreeSet<>(KnownNames.all(item.get("teams"), "team", teams));
    Stream<Access> roles =
        item.get("roles").present()
            ? item.get("roles").each(role -> role(role, teams, own)).stream()
            : usual.stream().map(role -> new Access(Map.of(role, own), Set.of()));
    return roles.reduce(new Access(Map.of(), own), Access::and);
  }

  private static Access role(YamlValue value, Set<String> teams, Set<String> own) {
    YamlValue name =
        value.isMapping() ? value.only("role teams").required("role", "operator") : value;
    Set<String> limit = own;
    if (value.isMapping()) {
      YamlValue listed = value.required("teams", "[finance]");
      limit =
          listed.each(YamlValue::text).equals(List.of(TeamFilter.EVERY_TEAM))
              ? Set.of()
              : Set.copyOf(KnownNames.all(listed, "team", teams));
    }
    return new Access(
        Map.of(name.parse(Vocabulary.of("role", Role.class)::parse), limit), Set.of());
  }
}
