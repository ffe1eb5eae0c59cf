package dev.daybreak.watch.outbox;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page that only tests the way to people. */
public record TestAlert(Audience audience, Event page) {
  public static TestAlert of(Audience audience, String code, long now) {
    return new TestAlert(
        audience,
        Event.plain(
            Event.Type.PAGE,
            now,
            Call.TEST + code,
            Text.of(
                "This is a test of Daybreak's pages. Nothing is wrong.",
                "这是 Daybreak 的测试呼叫，一切正常。")));
  }

  /**
   * Sends it to every route's groups and first person, or only to the person or channel that is not
   * null.
   */
  public void post(Dispatch dispatch, @Nullable String person, @Nullable String channel) {
    Set<Outbox.Address> addresses = new LinkedHashSet<>();
    if (person != null) {
      addresses.addAll(addresses(requireNonNull(audience.roster().people().get(person))));
    } else {
      audience.groups(page).forEach(group -> addresses.add(new Outbox.Address(group, "")));
      onEachRoute()
          .forEach(
              event ->
                  audience.toCall(event, page.at()).stream()
                      .limit(1)
                      .forEach(first -> addresses.addAll(addresses(first))));
    }
    addresses.removeIf(address -> channel != null && !address.channel().equals(channel));
    dispatch.postTo(page, addresses);
  }

  private List<Outbox.Address> addresses(Person person) {
    return Stream.concat(
            audience.reaching(person, true).stream(), audience.reaching(person, false).stream())
        .map(channel -> new Outbox.Address(channel, person.name()))
        .toList();
  }

  /** Pages as each route would have them, and one that no route covers. */
  private Stream<Event> onEachRoute() {
    return Stream.concat(
        Stream.of(page),
        audience.roster().routes().stream()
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
