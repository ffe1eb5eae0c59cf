package dev.daybreak.watch.people;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What someone may change, and for which teams.
 *
 * @param roles for each role, the teams that it is limited to; none if it is not limited
 * @param teams their own teams, which lists open on
 */
public record Access(Map<Role, Set<String>> roles, Set<String> teams) {
  public static final Access READ_ONLY = new Access(Map.of(), Set.of());

  public static Access unlimited(Set<Role> roles) {
    return new Access(
        roles.stream().collect(Collectors.toMap(role -> role, role -> Set.of())), Set.of());
  }

  private Stream<Set<String>> limits(Role role) {
    return Stream.of(role, role == Role.RESPONDER ? Role.OPERATOR : role)
        .map(roles::get)
        .filter(Objects::nonNull);
  }

  /** Whether they have a role for any team at all. */
  public boolean may(Role role) {
    return limits(role).findAny().isPresent();
  }

  /** What belongs to no team has the empty team, and needs a role that is not limited. */
  public boolean may(Role role, String team) {
    return limits(role).anyMatch(limit -> limit.isEmpty() || limit.contains(team));
  }

  public boolean isLimited() {
    return roles.values().stream().anyMatch(limit -> !limit.isEmpty());
  }

  /** All that either allows. */
  public Access and(Access other) {
    Map<Role, Set<String>> both = new HashMap<>(roles);
    other.roles.forEach(
        (role, limit) ->
            both.merge(
                role,
                limit,
                (one, two) -> one.isEmpty() || two.isEmpty() ? Set.of() : union(one, two)));
    return new Access(both, union(teams, other.teams));
  }

  private static Set<String> union(Set<String> one, Set<String> two) {
    return Stream.concat(one.stream(), two.stream()).collect(Collectors.toCollection(TreeSet::new));
  }
}
