package dev.daybreak.watch.people;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.DeadlineInfo;
import dev.daybreak.core.settings.Route;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The people, rotas (on-call rotations) and routes. An event that matches no route goes everywhere,
 * so that a gap in the routes loses no page.
 */
public record Roster(
    Map<String, Person> people,
    Map<String, Rota> rotas,
    List<Route> routes,
    EscalationRules escalation,
    Map<String, DeadlineInfo> deadlines) {
  /**
   * How an unacknowledged page is escalated.
   *
   * @param redialAfter seconds from one call to the next
   * @param rounds how many times the whole list is called
   */
  public record EscalationRules(long redialAfter, int callsEach, int rounds) {
    public static final EscalationRules DEFAULT = new EscalationRules(5 * MINUTE, 2, 3);
  }

  private List<String> listed(
      Event event, Function<Route, List<String>> key, List<String> otherwise) {
    return Route.listed(routes, event.deadlines(), event.owner(), key, otherwise);
  }

  public List<String> channels(Event event, List<String> all) {
    return listed(event, Route::channels, all);
  }

  /**
   * The people to call for a page, in order, with a hold's approvers first. If nobody who is {@code
   * reachable} is on call, every responder is called.
   */
  public List<Person> toCall(Event event, long now, Predicate<Person> reachable) {
    List<String> responders = names(Role.RESPONDER, event, reachable);
    List<Person> onCall =
        resolve(
            listed(event, Route::call, rotas.isEmpty() ? responders : List.copyOf(rotas.keySet())),
            now);
    onCall = onCall.stream().noneMatch(reachable) ? resolve(responders, now) : onCall;
    return Stream.concat(
            event.hold().isEmpty() ? Stream.empty() : approvers(event, now).stream(),
            onCall.stream())
        .filter(reachable)
        .distinct()
        .toList();
  }

  public List<Person> approvers(Event event, long now) {
    return resolve(
        listed(event, Route::approvers, names(Role.APPROVER, event, anyone -> true)), now);
  }

  public List<Person> owners(Event event) {
    return people.values().stream().filter(person -> person.owns(event.owner())).toList();
  }

  /** Whether the routes name an event's approvers. If they do not, anyone with the role is one. */
  public boolean namesApprovers(Event event) {
    return !listed(event, Route::approvers, List.of()).isEmpty();
  }

  public DeadlineInfo info(String deadline) {
    return deadlines.getOrDefault(deadline, DeadlineInfo.NONE);
  }

  /** The channels that only consumers of reports read. */
  public Set<String> consumerChannels() {
    return routes.stream().flatMap(route -> route.consumers().stream()).collect(Collectors.toSet());
  }

  /**
   * Those with a role for one of an event's teams. If there is nobody, then all who have it, so
   * that no page is lost.
   */
  private List<String> names(Role role, Event event, Predicate<Person> reachable) {
    List<String> teams =
        event.deadlines().isEmpty()
            ? List.of("")
            : event.deadlines().stream().map(deadline -> info(deadline).team()).toList();
    List<Person> all =
        people.values().stream().filter(reachable.and(person -> person.may(role))).toList();
    List<Person> own =
        all.stream()
            .filter(person -> teams.stream().anyMatch(team -> person.access().may(role, team)))
            .toList();
    return (own.isEmpty() ? all : own).stream().map(Person::name).toList();
  }

  private List<Person> resolve(List<String> names, long now) {
    return names.stream()
        .flatMap(
            name ->
                rotas.containsKey(name)
                    ? requireNonNull(rotas.get(name)).onCall(now).stream()
                    : Stream.of(name))
        .map(people::get)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** What is wrong with the rotas' calendar feeds. */
  public List<Text> feedProblems() {
    return rotas.values().stream()
        .map(Rota::feed)
        .filter(Objects::nonNull)
        .map(RotaFeed::problem)
        .filter(problem -> !problem.isEmpty())
        .toList();
  }
}
