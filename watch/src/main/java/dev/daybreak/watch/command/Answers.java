package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Shift;
import dev.daybreak.watch.outbox.Dispatch;
import dev.daybreak.watch.scan.Scanner;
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
 * Acknowledging and snoozing. Each covers one route's call, and lapses when that route is called
 * again.
 */
record Answers(Scanner scanner, NightStore store) {
  private static final long USUAL_SNOOZE = 30 * MINUTE;
  private static final long LONGEST_SNOOZE = 12 * HOUR;

  Reply acknowledge(Asker asker, List<String> words) {
    return quiet(asker, words, NONE);
  }

  Reply snooze(Asker asker, List<String> words) {
    boolean timed =
        !words.isEmpty() && words.get(words.size() - 1).matches("[\\d.]+\\p{Alpha}.*|\\d{1,3}");
    String length = timed ? words.get(words.size() - 1) : "";
    long seconds =
        timed ? Shift.parseLength(length.matches("\\d+") ? length + "m" : length) : USUAL_SNOOZE;
    if (seconds > LONGEST_SNOOZE) {
      throw new Refusal("A snooze lasts 12 hours at most.", "最多暂缓 12 小时。");
    }
    return quiet(
        asker, timed ? words.subList(0, words.size() - 1) : words, scanner.now() + seconds);
  }

  private Reply quiet(Asker asker, List<String> ids, long until) {
    List<Text> said = new ArrayList<>();
    scanner.dispatch(
        dispatch -> {
          for (Call call : meant(dispatch, asker, ids)) {
            // Whoever was called may answer, whatever their roles.
            if (!dispatch.isWith(call, asker.name())) {
              asker.require(Role.RESPONDER);
            }
            said.add(quiet(dispatch, asker, call, until));
          }
        });
    return Reply.of(Text.lines(said.stream().distinct().toList()));
  }

  private Text quiet(Dispatch dispatch, Asker asker, Call call, long until) {
    Function<Call, Text> words =
        one ->
            until == NONE
                ? Text.of("{0} has acknowledged {1}.", "{0} 已确认 {1}。", asker.name(), subject(one))
                : Text.of(
                    "{0} has snoozed {1} until {2}.",
                    "{0} 已将 {1} 暂缓到 {2}。",
                    asker.name(),
                    subject(one),
                    Text.time(scanner.orders().settings().clock(), until, dispatch.now()));
    List<Call> stopped = dispatch.quiet(call, asker.name(), until, words);
    stopped.forEach(
        one ->
            dispatch.batch.papers.add(
                asker.did(
                    (until == NONE ? "ack " : "snooze ") + subject(one), "done", dispatch.now())));
    if (call.stage() == Call.Stage.ACKNOWLEDGED && stopped.isEmpty()) {
      return Text.of(
          "{0} has already acknowledged {1}.", "{0} 已确认过 {1}。", call.by(), subject(call));
    }
    return Text.lines(stopped.stream().map(words).toList());
  }

  /** Someone who acts on a page has heard it. That says nothing of the people on another route. */
  void implied(Dispatch dispatch, Asker asker, Predicate<Event> about) {
    List<Call> calls =
        store.calls().open().stream().filter(call -> page(call).filter(about).isPresent()).toList();
    calls.stream()
        .filter(
            call ->
                call.stage() != Call.Stage.ACKNOWLEDGED
                    && (calls.size() == 1 || isOwn(dispatch, asker, call)))
        .forEach(call -> quiet(dispatch, asker, call, NONE));
  }

  private static boolean isOwn(Dispatch dispatch, Asker asker, Call call) {
    return dispatch.isWith(call, asker.name()) || dispatch.isFor(call, asker.name());
  }

  private Optional<Event> page(Call call) {
    return Optional.ofNullable(store.event(call.page())).map(Posted::event);
  }

  /** A call is named by its incident, unless that has several. */
  private Text subject(Call call) {
    boolean several = store.calls().of(call.incident()).stream().filter(Call::open).count() > 1;
    String name =
        !several
            ? call.incident()
            : call.name()
                + " ["
                + String.join(
                    ", ",
                    new Dispatch(store, scanner.orders().audience(), scanner.now(), null)
                        .deadlines(call))
                + "]";
    RunKey culprit = page(call).map(Event::culprit).orElse(null);
    return culprit == null
        ? Text.same(name)
        : Text.of(
            "{0} ({1}, cycle {2})",
            "{0}（{1}，周期 {2}）",
            name,
            culprit.task(),
            culprit.cycle().text(scanner.orders().settings().clock()));
  }

  /** A line for each open page. */
  List<Text> standing() {
    return store.calls().open().stream()
        .filter(call -> !call.test())
        .map(
            call ->
                call.by().isEmpty()
                    ? Text.of("Incident {0} is not acknowledged.", "事件 {0} 尚未确认。", subject(call))
                    : call.stage() == Call.Stage.SNOOZED
                        ? Text.of(
                            "Incident {0} is snoozed by {1}.",
                            "事件 {0} 已由 {1} 暂缓。", subject(call), call.by())
                        : Text.of(
                            "Incident {0} is with {1}.",
                            "事件 {0} 由 {1} 处理。", subject(call), call.by()))
        .toList();
  }

  /** A button names its call, as ID/2, so that it cannot answer a newer one or another route's. */
  private List<Call> meant(Dispatch dispatch, Asker asker, List<String> ids) {
    List<Call> open =
        store.calls().open().stream()
            .filter(call -> asker.givenAt() == NONE || call.at() <= asker.givenAt())
            .toList();
    if (ids.isEmpty()) {
      List<Call> real = open.stream().filter(call -> !call.test()).toList();
      return choose(dispatch, asker, real.isEmpty() ? open : real);
    }
    Set<String> named = Set.copyOf(ids);
    List<Call> found =
        new ArrayList<>(open.stream().filter(call -> named.contains(call.name())).toList());
    open.stream()
        .filter(call -> named.contains(call.incident()))
        .collect(Collectors.groupingBy(Call::incident, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(calls -> found.addAll(choose(dispatch, asker, calls)));
    if (!found.isEmpty()) {
      return found;
    }
    if (ids.get(0).matches(".*/\\d+")) {
      throw new Refusal(
          "That page is over, or a newer one has replaced it. Send status to see.",
          "该呼叫已结束，或已被新的呼叫取代。发送 status 查看。");
    }
    String typed = String.join(" ", ids).toLowerCase(Locale.ROOT);
    List<Call> like =
        open.stream()
            .filter(
                call ->
                    Stream.concat(Stream.of(subject(call).en()), dispatch.deadlines(call).stream())
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(typed)))
            .toList();
    if (like.isEmpty()) {
      throw new Refusal(
          "Nothing was done: no open page is named like {0}.\n{1}",
          "没有执行：没有名称包含 {0} 的呼叫。\n{1}", BadInputException.quote(typed), Text.lines(standing()));
    }
    return choose(dispatch, asker, like);
  }

  /**
   * Of some calls, the asker's own. Another route's is meant only if they have none, and there is
   * just one.
   */
  private List<Call> choose(Dispatch dispatch, Asker asker, List<Call> calls) {
    Predicate<Call> unanswered = call -> call.stage() != Call.Stage.ACKNOWLEDGED;
    Predicate<Call> own = call -> isOwn(dispatch, asker, call);
    List<Call> some =
        Stream.<Predicate<Call>>of(
                unanswered.and(call -> dispatch.isWith(call, asker.name())),
                unanswered.and(own),
                own,
                unanswered,
                any -> true)
            .map(wanted -> calls.stream().filter(wanted).toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElseThrow(() -> new Refusal("No page is open.", "当前没有待确认的呼叫。"));
    if (some.size() > 1
        && !(own.test(some.get(0)) && some.stream().map(Call::incident).distinct().count() == 1)) {
      throw new Refusal(
          "Add one of these ids:\n{0}",
          "请加上其中一个编号：\n{0}",
          Text.lines(Text.atMost(10, some.stream().map(this::subject).toList())));
    }
    return some;
  }
}
