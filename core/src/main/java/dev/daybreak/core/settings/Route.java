package dev.daybreak.core.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Where the events of some deadlines or owners go. A list that is empty leaves the default.
 *
 * @param call the people and rotas to call, in order
 * @param consumers the channels of those who read the reports, which hear only that one is late,
 *     and then that it has landed
 */
public record Route(
    Set<String> deadlines,
    Set<String> owners,
    List<String> channels,
    List<String> call,
    List<String> approvers,
    List<String> consumers) {

  /**
   * The values under one key, such as channels, of the routes that cover some deadlines and an
   * owner. The default values are added if any of the deadlines has no specific route.
   */
  public static List<String> listed(
      List<Route> routes,
      List<String> deadlines,
      String owner,
      Function<Route, List<String>> key,
      List<String> otherwise) {
    List<Route> stating =
        routes.stream()
            .filter(route -> route.covers(deadlines, owner) && !key.apply(route).isEmpty())
            .toList();
    List<Route> particular = stating.stream().filter(route -> !route.catchAll()).toList();
    boolean whole =
        !particular.isEmpty()
            && deadlines.stream()
                .allMatch(
                    deadline ->
                        particular.stream()
                            .anyMatch(route -> route.covers(List.of(deadline), owner)));
    List<String> fallback =
        stating.stream().filter(Route::catchAll).map(key).findFirst().orElse(otherwise);
    return Stream.concat(
            particular.stream().flatMap(route -> key.apply(route).stream()),
            whole ? Stream.empty() : fallback.stream())
        .distinct()
        .toList();
  }

  /**
   * A text that is equal for two deadlines if their pages go to the same channels and people. With
   * no {@code call}, each team has people of its own.
   */
  public static String recipients(List<Route> routes, Deadline deadline, String owner) {
    List<String> named = List.of(deadline.name());
    List<String> called = listed(routes, named, owner, Route::call, List.of());
    return listed(routes, named, owner, Route::channels, List.of()).stream().sorted().toList()
        + " "
        + called
        + (called.isEmpty() ? deadline.team() : "");
  }

  /**
   * The consumers' channels for a deadline. The catch-all route's hear only of what no other route
   * covers.
   */
  public static List<String> consumers(List<Route> routes, String deadline) {
    List<Route> own =
        routes.stream().filter(route -> route.deadlines().contains(deadline)).toList();
    return (own.isEmpty() ? routes.stream().filter(Route::catchAll) : own.stream())
        .flatMap(route -> route.consumers().stream())
        .distinct()
        .toList();
  }

  private boolean covers(List<String> named, String owner) {
    return (deadlines.isEmpty() || named.stream().anyMatch(deadlines::contains))
        && (owners.isEmpty()
            || Arrays.stream(owner.split(",", -1)).map(String::strip).anyMatch(owners::contains));
  }

  public boolean catchAll() {
    return deadlines.isEmpty() && owners.isEmpty();
  }
}
