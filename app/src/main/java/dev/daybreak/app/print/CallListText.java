package dev.daybreak.app.print;

import dev.daybreak.app.config.ServerFile;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Route;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.config.Recipients;
import dev.daybreak.watch.people.Person;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says whom a page for a deadline would reach, by the server's own routing. */
public record CallListText(Terminal out, ServerFile file) {
  public void print(String deadline, long at) {
    Settings settings = file.folderKeys.settings();
    List<String> names = settings.deadlines().stream().map(Deadline::name).toList();
    if (!names.contains(deadline)) {
      throw new BadInputException(
              ConfigPhrase.UNKNOWN_DEADLINE.text(
                  Text.quote(deadline),
                  SpellingHints.hint(deadline, names, CliPhrase.NAME_ONE_FROM_SETTINGS.text())))
          .at("--who");
    }
    Recipients recipients = file.recipients;
    Event page =
        new Event(
            Event.Type.PAGE,
            at,
            "",
            null,
            "",
            "",
            List.of(new Occurrence.Key(deadline, at)),
            Text.EMPTY,
            "");
    out.line(CliPhrase.WHO_TITLE.text(deadline, TimeText.dated(settings.clock(), at)));
    List<String> groups = recipients.routedGroups(page);
    out.line(CliPhrase.WHO_GROUPS.text(groups.isEmpty() ? "-" : String.join(", ", groups)));
    List<Person> people = recipients.toCall(page, at);
    if (people.isEmpty()) {
      out.line(CliPhrase.WHO_NOBODY);
    }
    for (Person person : people) {
      out.line(
          people.indexOf(person) + 1,
          ". ",
          CommonPhrase.NAME_AND_DETAIL.text(
              person.name(),
              Stream.concat(
                      recipients.reaching(person, true).stream(),
                      recipients.reaching(person, false).stream())
                  .collect(Collectors.joining(", "))));
    }
    Route.listed(
            settings.routes(),
            List.of(deadline),
            "",
            Route::call,
            List.copyOf(recipients.roster().rotas().keySet()))
        .stream()
        .filter(file.feeds::containsKey)
        .forEach(rota -> out.line(CliPhrase.WHO_FEED.text(rota)));
    if (settings.routes().stream().anyMatch(route -> !route.owners().isEmpty())) {
      out.line(CliPhrase.WHO_OWNERS);
    }
    if (recipients.shadow()
        || settings.maintenance().stream().anyMatch(window -> window.covers(deadline, at))) {
      out.line(recipients.shadow() ? PagePhrase.SHADOW_MODE : CliPhrase.WHO_MAINTENANCE);
    }
  }
}
