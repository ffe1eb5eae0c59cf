package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.State;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.SourceException;
import dev.daybreak.core.source.Steering;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.Paper;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.scan.Scanner;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Retrying, running and killing. Each is shown first, and done only when its asker confirms it. */
record Actions(Scanner scanner, NightStore store, Intake intake) {
  private static final String OFFER = "offer";
  private static final long OFFER_LASTS = 5 * MINUTE;

  Reply offer(Asker asker, Steering.Action action, String typed) {
    asker.require(Role.OPERATOR);
    return scanner.look(
        (situation, ledger) -> {
          Lookup lookup = new Lookup(situation, ledger);
          RunKey run = culpritOfCall(typed).orElseGet(() -> lookup.run(typed));
          Attempt attempt = situation.attempt(run);
          check(action, attempt, lookup.name(run));
          Text effect = steering(run).getValue().effect(action);
          String code = Commands.code();
          scanner.dispatch(
              dispatch ->
                  dispatch.batch.papers.add(
                      Paper.of(
                          OFFER,
                          code,
                          situation.now(),
                          false,
                          "who",
                          asker.name(),
                          "action",
                          action,
                          "task",
                          run.task(),
                          "cycle",
                          run.cycle().second(),
                          "dated",
                          run.cycle().dated(),
                          "seen",
                          seen(attempt))));
          return new Reply(
              Text.of(
                  "{0} {1}? It is now {2}. {3} Send: confirm {4}",
                  "{0} {1}？当前状态：{2}。{3}请发送：confirm {4}",
                  verb(action),
                  lookup.name(run),
                  Lookup.state(attempt),
                  effect,
                  code),
              List.of(Button.of("Confirm", "确认", "confirm " + code)),
              false);
        });
  }

  /** A page's button names its call, as ID/2, and acts on the run that this page named. */
  private Optional<RunKey> culpritOfCall(String typed) {
    return store.calls().of(typed.replaceFirst("/\\d+$", "")).stream()
        .filter(call -> call.name().equals(typed))
        .findFirst()
        .map(call -> store.event(call.page()))
        .map(page -> page.event().culprit());
  }

  private static void check(Steering.Action action, @Nullable Attempt attempt, Text run) {
    boolean underWay =
        attempt != null && (attempt.state() == State.QUEUED || attempt.state() == State.RUNNING);
    if (action == Steering.Action.RETRY && (attempt == null || !attempt.state().failure())) {
      throw new Refusal(
          "{0} is {1}, so there is nothing to retry. run starts it whatever its state.",
          "{0} 的状态是{1}，无需重试。run 可以不论状态直接运行。", run, Lookup.state(attempt));
    }
    if (underWay != (action == Steering.Action.KILL)
        && !(action == Steering.Action.KILL
            && attempt != null
            && attempt.state() == State.RETRYING)) {
      throw new Refusal(
          underWay ? "{0} is {1}; kill it first." : "{0} is {1}, so there is nothing to kill.",
          underWay ? "{0} 的状态是{1}，请先终止。" : "{0} 的状态是{1}，无需终止。",
          run,
          Lookup.state(attempt));
    }
  }

  private static Text verb(Steering.Action action) {
    return switch (action) {
      case RETRY -> Text.of("Retry", "重试");
      case RUN -> Text.of("Run", "运行");
      case KILL -> Text.of("Kill", "终止");
      case PASS -> Text.of("Pass", "置为成功");
    };
  }

  private static String seen(@Nullable Attempt attempt) {
    return attempt == null ? "" : attempt.number() + " " + attempt.state();
  }

  Reply confirm(Asker asker, String code) {
    asker.require(Role.OPERATOR);
    Paper offer = store.paper(OFFER, code.toLowerCase(Locale.ROOT));
    long now = scanner.now();
    if (offer == null
        || !offer.text("who").equals(asker.name())
        || now - offer.at() > OFFER_LASTS) {
      throw new Refusal(
          "You have no such offer, or it has expired. Give the command again.",
          "没有这个确认码，或已过期。请重新发送命令。");
    }
    RunKey run = offer.run();
    Steering.Action action = Steering.Action.valueOf(offer.text("action"));
    if (!store.claim("confirmed", offer.id(), now)) {
      throw new Refusal("That was already confirmed.", "已经确认过了。");
    }
    Text name =
        scanner.look(
            (situation, ledger) -> {
              Lookup lookup = new Lookup(situation, ledger);
              // Two people may confirm the same thing before the scheduler shows that one of them
              // has.
              if (!seen(situation.attempt(run)).equals(offer.text("seen"))
                  || doneLately(action, run, offer.text("seen"), now)) {
                throw new Refusal(
                    "{0} has changed since, so nothing was done. Give the command again.",
                    "{0} 的状态已有变化，没有执行。请重新发送命令。", lookup.name(run));
              }
              return lookup.name(run);
            });
    steer(asker, action, run);
    Text done =
        Text.of("{0}: {1}, asked by {2}.", "{2} 已发起{0}：{1}。", verb(action), name, asker.name());
    scanner.dispatch(
        dispatch -> {
          dispatch.batch.papers.add(
              Paper.of("steered", key(action, run, offer.text("seen")), now, false));
          new Answers(scanner, store).implied(dispatch, asker, page -> run.equals(page.culprit()));
        });
    return Reply.of(done);
  }

  private static String key(Steering.Action action, RunKey run, String seen) {
    return action + " " + seen + " " + run.cycle().second() + " " + run.task();
  }

  private boolean doneLately(Steering.Action action, RunKey run, String seen, long now) {
    Paper done = store.paper("steered", key(action, run, seen));
    return done != null && now - done.at() < MINUTE;
  }

  /** The audit trail has it before the scheduler does, so that no crash can hide it. */
  void steer(Asker asker, Steering.Action action, RunKey run) {
    Map.Entry<String, Steering> source = steering(run);
    String what =
        Shapes.lower(action)
            + " "
            + run.task()
            + " "
            + run.cycle().text(scanner.orders().settings().clock());
    Paper asked = asker.did(what, "asked", scanner.now());
    Consumer<String> note =
        outcome ->
            scanner.dispatch(
                dispatch ->
                    dispatch.batch.papers.add(
                        Paper.of(
                            asked.kind(),
                            asked.id(),
                            asked.at(),
                            false,
                            "who",
                            asker.name(),
                            "via",
                            asker.via(),
                            "what",
                            what,
                            "outcome",
                            outcome)));
    note.accept("asked");
    try {
      source.getValue().act(action, run, intake.memory(source.getKey()), scanner.now());
      note.accept("done");
      tell(
          run,
          Text.of(
              "{0}: {1}, asked by {2}.",
              "{2} 已发起{0}：{1}。", verb(action), run.task(), asker.name()));
    } catch (SourceException e) {
      note.accept("failed: " + e.getMessage());
      tell(
          run,
          Text.of(
              "{0}: {1}, asked by {2}, was not confirmed by the scheduler.",
              "{2} 发起的{0}（{1}）未得到调度器确认。", verb(action), run.task(), asker.name()));
      throw new Refusal(
          "{0} did not confirm it: {1}. Look at the run before you try again.",
          "{0} 没有确认该操作：{1}。再次尝试前请先查看运行情况。", source.getKey(), String.valueOf(e.getMessage()));
    }
  }

  /** Tells each incident that a run is a cause of, so that its timeline has the action. */
  private void tell(RunKey run, Text words) {
    scanner.dispatch(
        dispatch ->
            store.ledger().incidents().stream()
                .filter(
                    part ->
                        part.causes().contains(run)
                            || part.told().stream().anyMatch(told -> told.run().equals(run)))
                .forEach(
                    part ->
                        dispatch.post(
                            new Event(
                                Event.Type.NOTICE,
                                dispatch.now(),
                                part.id(),
                                run,
                                "",
                                "",
                                List.copyOf(part.nights().keySet()),
                                words,
                                ""))));
  }

  private Map.Entry<String, Steering> steering(RunKey run) {
    if (scanner.orders().audience().shadow()) {
      throw new Refusal("In shadow mode no scheduler is steered.", "影子模式下不会操作调度器。");
    }
    return scanner.orders().steerings().entrySet().stream()
        .filter(
            source ->
                intake.layout(source.getKey()).tasks().stream()
                    .anyMatch(task -> task.name().equals(run.task())))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "Daybreak cannot steer {0}: its source has no steer credentials.",
                    "Daybreak 无法操作 {0}：它的数据源没有配置 steer 凭据。", run.task()));
  }
}
