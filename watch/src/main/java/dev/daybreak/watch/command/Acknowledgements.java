package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.notify.EventRouter;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.people.TeamFilter;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.port.channel.StoredEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Acknowledging and snoozing. Each covers one route's call, and ends when that route is called
 * again.
 */
record Acknowledgements(WatchContext watch) {
  private static final long USUAL_SNOOZE = 30 * MINUTE;
  private static final long LONGEST_SNOOZE = 12 * HOUR;

  CommandReply acknowledge(Requester requester, List<String> words) {
    return acknowledgeOrSnooze(requester, words, NONE);
  }

  CommandReply snooze(Requester requester, List<String> words) {
    boolean timed =
        !words.isEmpty() && words.get(words.size() - 1).matches("[\\d.]+\\p{Alpha}.*|\\d{1,3}");
    String length = timed ? words.get(words.size() - 1) : "";
    long seconds =
        timed
            ? TimeOffset.parseLength(length.matches("\\d+") ? length + "m" : length)
            : USUAL_SNOOZE;
    if (seconds > LONGEST_SNOOZE) {
      throw new CommandRefusal(CommandPhrase.SNOOZE_TOO_LONG.text());
    }
    return acknowledgeOrSnooze(
        requester, timed ? words.subList(0, words.size() - 1) : words, watch.now() + seconds);
  }

  private CommandReply acknowledgeOrSnooze(Requester requester, List<String> ids, long until) {
    List<Text> said = new ArrayList<>();
    watch
        .notifier()
        .dispatch(
            router -> {
              for (Call call : findCalls(router, requester, ids)) {
                if (!new Permissions(watch).mayAnswer(requester.person(), call, router)) {
                  throw requester.lacks(Role.RESPONDER, subject(call));
                }
                said.add(acknowledgeOrSnooze(router, requester, call, until));
              }
            });
    return CommandReply.of(Text.lines(said.stream().distinct().toList()));
  }

  private Text acknowledgeOrSnooze(EventRouter router, Requester requester, Call call, long until) {
    Function<Call, Text> words =
        one ->
            until == NONE
                ? CommandPhrase.ACKNOWLEDGED.text(requester.name(), subject(one))
                : CommandPhrase.SNOOZED.text(
                    requester.name(),
                    subject(one),
                    TimeText.at(watch.settings().clock(), until, router.now()));
    List<Call> stopped = router.acknowledgeOrSnooze(call, requester.name(), until, words);
    stopped.forEach(
        one ->
            watch
                .stores()
                .audit()
                .save(
                    requester.auditEntry(
                        (until == NONE ? "ack " : "snooze ") + subject(one),
                        "done",
                        router.now())));
    if (call.stage() == Call.CallState.ACKNOWLEDGED && stopped.isEmpty()) {
      return CommandPhrase.ALREADY_ACKNOWLEDGED.text(call.by(), subject(call));
    }
    return Text.lines(stopped.stream().map(words).toList());
  }

  /**
   * Acknowledges a call because the requester has acted on it, for example by retrying its run. If
   * several calls match, only the requester's own are acknowledged.
   */
  void implied(EventRouter router, Requester requester, Predicate<Event> about) {
    List<Call> calls =
        watch.stores().calls().open().stream()
            .filter(call -> page(call).filter(about).isPresent())
            .toList();
    calls.stream()
        .filter(
            call ->
                call.stage() != Call.CallState.ACKNOWLEDGED
                    && (isOwn(router, requester, call)
                        || (calls.size() == 1
                            && (!requester.person().access().isLimited()
                                || new Permissions(watch)
                                    .mayAnswer(requester.person(), call, router)))))
        .forEach(call -> acknowledgeOrSnooze(router, requester, call, NONE));
  }

  private static boolean isOwn(EventRouter router, Requester requester, Call call) {
    return router.hasReached(call, requester.name()) || router.isFor(call, requester.name());
  }

  private Optional<Event> page(Call call) {
    return watch.stores().events().find(call.page()).map(StoredEvent::event);
  }

  /**
   * Describes a call by its incident's id, or by its own name and deadlines if the incident has
   * several open calls.
   */
  private Text subject(Call call) {
    boolean several =
        watch.stores().calls().of(call.incident()).stream().filter(Call::open).count() > 1;
    String name =
        !several
            ? call.incident()
            : call.name()
                + " ["
                + String.join(", ", watch.notifier().reader().deadlines(call))
                + "]";
    RunKey culprit = page(call).map(Event::culprit).orElse(null);
    return culprit == null
        ? Text.plain(name)
        : CommandPhrase.CALL_AND_RUN.text(
            name, culprit.task(), culprit.cycle().text(watch.settings().clock()));
  }

  /** A line for each open page. */
  List<Text> openPages() {
    return openPages(TeamFilter.ALL);
  }

  List<Text> openPages(TeamFilter filter) {
    Roster roster = watch.config().recipients().roster();
    return watch.stores().calls().open().stream()
        .filter(call -> !call.test())
        .filter(
            call ->
                filter.teams().isEmpty()
                    || watch.notifier().reader().deadlines(call).stream()
                        .anyMatch(
                            deadline -> filter.teams().contains(roster.info(deadline).team())))
        .map(
            call ->
                call.by().isEmpty()
                    ? CommandPhrase.INCIDENT_NOT_ACKNOWLEDGED.text(subject(call))
                    : call.stage() == Call.CallState.SNOOZED
                        ? CommandPhrase.INCIDENT_SNOOZED.text(subject(call), call.by())
                        : CommandPhrase.INCIDENT_ACKNOWLEDGED.text(subject(call), call.by()))
        .toList();
  }

  /**
   * Finds the open calls that a command refers to. A button names its call, as ID/2, so that it
   * cannot answer a newer call or another route's.
   */
  private List<Call> findCalls(EventRouter router, Requester requester, List<String> ids) {
    List<Call> open =
        watch.stores().calls().open().stream()
            .filter(call -> requester.givenAt() == NONE || call.at() <= requester.givenAt())
            .toList();
    if (ids.isEmpty()) {
      List<Call> real = open.stream().filter(call -> !call.test()).toList();
      return choose(router, requester, real.isEmpty() ? open : real);
    }
    Set<String> named = Set.copyOf(ids);
    List<Call> found =
        new ArrayList<>(open.stream().filter(call -> named.contains(call.name())).toList());
    open.stream()
        .filter(call -> named.contains(call.incident()))
        .collect(Collectors.groupingBy(Call::incident, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(calls -> found.addAll(choose(router, requester, calls)));
    if (!found.isEmpty()) {
      return found;
    }
    if (ids.get(0).matches(".*/\\d+")) {
      throw new CommandRefusal(CommandPhrase.PAGE_IS_OVER.text());
    }
    String typed = String.join(" ", ids).toLowerCase(Locale.ROOT);
    List<Call> like =
        open.stream()
            .filter(
                call ->
                    Stream.concat(
                            Stream.of(subject(call).english()), router.deadlines(call).stream())
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(typed)))
            .toList();
    if (like.isEmpty()) {
      throw new CommandRefusal(
          CommandPhrase.NOTHING_DONE.text(Text.quote(typed), Text.lines(openPages())));
    }
    return choose(router, requester, like);
  }

  /**
   * Picks the requester's own calls. Another route's call is picked only if the requester has none
   * and there is just one.
   */
  private List<Call> choose(EventRouter router, Requester requester, List<Call> calls) {
    Predicate<Call> unanswered = call -> call.stage() != Call.CallState.ACKNOWLEDGED;
    Predicate<Call> own = call -> isOwn(router, requester, call);
    List<Call> some =
        Stream.<Predicate<Call>>of(
                unanswered.and(call -> router.hasReached(call, requester.name())),
                unanswered.and(own),
                own,
                unanswered.and(
                    call -> new Permissions(watch).mayAnswer(requester.person(), call, router)),
                unanswered,
                any -> true)
            .map(wanted -> calls.stream().filter(wanted).toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElseThrow(() -> new CommandRefusal(CommandPhrase.NO_PAGE_OPEN.text()));
    if (some.size() > 1
        && !(own.test(some.get(0)) && some.stream().map(Call::incident).distinct().count() == 1)) {
      throw new CommandRefusal(
          CommandPhrase.ADD_AN_ID.text(
              Text.lines(Text.atMost(10, some.stream().map(this::subject).toList()))));
    }
    return some;
  }
}
