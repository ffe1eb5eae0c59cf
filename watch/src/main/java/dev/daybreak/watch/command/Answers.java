package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Shift;
import dev.daybreak.watch.outbox.Call;
import dev.daybreak.watch.outbox.Dispatch;
import dev.daybreak.watch.scan.Scanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Acknowledging and snoozing. Each covers one page of one incident, and lapses when that calls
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
          List<Call> open = Call.open(store);
          for (Call call : ids.isEmpty() ? List.of(only(open)) : named(open, ids)) {
            // Whoever was called may answer, whatever their roles.
            if (store.deliveries(call.incident()).stream()
                .noneMatch(one -> one.page() && one.person().equals(asker.name()))) {
              asker.require(Role.RESPONDER);
            }
            said.add(quiet(dispatch, asker, call, until));
          }
        });
    return Reply.of(Text.lines(said));
  }

  private Text quiet(Dispatch dispatch, Asker asker, Call call, long until) {
    if (call.stage() == Call.Stage.ACKNOWLEDGED && until == NONE) {
      return Text.of(
          "{0} has already acknowledged {1}.", "{0} 已确认过 {1}。", call.by(), subject(call));
    }
    Text words =
        until == NONE
            ? Text.of("{0} has acknowledged {1}.", "{0} 已确认 {1}。", asker.name(), subject(call))
            : Text.of(
                "{0} has snoozed {1} until {2}.",
                "{0} 已将 {1} 暂缓到 {2}。",
                asker.name(),
                subject(call),
                Text.time(scanner.orders().settings().clock(), until, dispatch.now()));
    dispatch.quiet(call, asker.name(), until, words);
    dispatch.batch.papers.add(
        asker.did((until == NONE ? "ack " : "snooze ") + subject(call), "done", dispatch.now()));
    return words;
  }

  /** Someone who acts on a page has heard it. */
  void implied(Dispatch dispatch, Asker asker, Predicate<Event> about) {
    Call.open(store).stream()
        .filter(
            call ->
                call.stage() != Call.Stage.ACKNOWLEDGED
                    && Optional.ofNullable(store.event(call.page()))
                        .map(Posted::event)
                        .filter(about)
                        .isPresent())
        .forEach(call -> quiet(dispatch, asker, call, NONE));
  }

  private Text subject(Call call) {
    RunKey culprit =
        Optional.ofNullable(store.event(call.page()))
            .map(page -> page.event().culprit())
            .orElse(null);
    return culprit == null
        ? Text.same(call.incident())
        : Text.of(
            "{0} ({1}, cycle {2})",
            "{0}（{1}，周期 {2}）",
            call.incident(),
            culprit.task(),
            culprit.cycle().text(scanner.orders().settings().clock()));
  }

  /** A line for each open page. */
  List<Text> standing() {
    return Call.open(store).stream()
        .filter(call -> !call.test())
        .map(
            call ->
                call.by().isEmpty()
                    ? Text.of("Incident {0} is not acknowledged.", "事件 {0} 尚未确认。", subject(call))
                    : Text.of(
                        "Incident {0} is with {1}.", "事件 {0} 由 {1} 处理。", subject(call), call.by()))
        .toList();
  }

  private Call only(List<Call> all) {
    List<Call> open =
        all.stream().allMatch(Call::test)
            ? all
            : all.stream().filter(call -> !call.test()).toList();
    List<Call> unanswered =
        open.stream().filter(call -> call.stage() != Call.Stage.ACKNOWLEDGED).toList();
    List<Call> some = unanswered.isEmpty() ? open : unanswered;
    if (some.isEmpty()) {
      throw new Refusal("No page is open.", "当前没有待确认的呼叫。");
    }
    if (some.size() > 1) {
      throw new Refusal(
          "Add the incident's id:\n{0}",
          "请加上事件编号：\n{0}", Text.lines(Text.atMost(10, some.stream().map(this::subject).toList())));
    }
    return some.get(0);
  }

  /** A button names its page too, as ID/2, so that an old one cannot answer a newer call. */
  private List<Call> named(List<Call> open, List<String> ids) {
    List<Call> found =
        open.stream()
            .filter(
                call ->
                    ids.contains(call.incident())
                        || ids.contains(call.incident() + "/" + call.number()))
            .toList();
    if (found.isEmpty() && !ids.get(0).contains("/")) {
      String typed = String.join(" ", ids).toLowerCase(Locale.ROOT);
      List<Call> like =
          open.stream()
              .filter(
                  call ->
                      Stream.concat(
                              Stream.of(subject(call).en()),
                              Stream.ofNullable(store.event(call.page()))
                                  .flatMap(page -> page.event().nights().stream())
                                  .map(Occurrence.Key::deadline))
                          .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(typed)))
              .toList();
      if (like.isEmpty()) {
        throw new Refusal(
            "Nothing was done: no open page is named like {0}.\n{1}",
            "没有执行：没有名称包含 {0} 的呼叫。\n{1}", BadInputException.quote(typed), Text.lines(standing()));
      }
      return List.of(only(like));
    }
    if (found.isEmpty()) {
      throw new Refusal(
          "That page is over, or a newer one has replaced it. Send status to see.",
          "该呼叫已结束，或已被新的呼叫取代。发送 status 查看。");
    }
    return found;
  }
}
