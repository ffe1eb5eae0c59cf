package dev.daybreak.watch.notify;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.NotifyPhrase;
import dev.daybreak.watch.config.Recipients;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.port.channel.Call;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test page, which checks that people can be reached. */
public record TestAlert(Recipients recipients, Event page) {
  public static TestAlert of(Recipients recipients, String code, long now) {
    return new TestAlert(
        recipients,
        Event.plain(Event.Type.PAGE, now, Call.TEST + code, NotifyPhrase.TEST_PAGE.text()));
  }

  /**
   * Sends it to every route's groups and first person, or only to the given person or channel if
   * one is not null.
   */
  public void post(EventRouter router, @Nullable String person, @Nullable String channel) {
    Set<Outbox.Destination> addresses = new LinkedHashSet<>();
    if (person != null) {
      addresses.addAll(addresses(requireNonNull(recipients.roster().people().get(person))));
    } else {
      recipients.groups(page).forEach(group -> addresses.add(new Outbox.Destination(group, "")));
      onEachRoute()
          .forEach(
              event ->
                  recipients.toCall(event, page.at()).stream()
                      .limit(1)
                      .forEach(first -> addresses.addAll(addresses(first))));
    }
    addresses.removeIf(address -> channel != null && !address.channel().equals(channel));
    router.postTo(page, addresses);
  }

  private List<Outbox.Destination> addresses(Person person) {
    return Stream.concat(
            recipients.reaching(person, true).stream(), recipients.reaching(person, false).stream())
        .map(channel -> new Outbox.Destination(channel, person.name()))
        .toList();
  }

  /** Sample pages that match each route, and one with no deadline or owner. */
  private Stream<Event> onEachRoute() {
    return Stream.concat(
        Stream.of(page),
        recipients.roster().routes().stream()
            .flatMap(
                route -> {
                  String owner = route.owners().stream().sorted().findFirst().orElse("");
                  return (route.deadlines().isEmpty()
                          ? Stream.of("")
                          : route.deadlines().stream().sorted())
                      .map(
                          deadline ->
                              new Event(
                                  page.type(),
                                  page.at(),
                                  page.incident(),
                                  null,
                                  owner,
                                  "",
                                  List.of(new Occurrence.Key(deadline, page.at())),
                                  page.words(),
                                  ""));
                }));
  }
}
