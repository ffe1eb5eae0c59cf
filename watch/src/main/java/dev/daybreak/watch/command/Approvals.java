package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.finding.Findings;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.source.Steering;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.Paper;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Times;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.outbox.Dispatch;
import dev.daybreak.watch.scan.Hold;
import dev.daybreak.watch.scan.Scanner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens holds for data checks, and records what people decide of them. */
public record Approvals(Scanner scanner, NightStore store, Intake intake) {

  private static final int MOST_RERUN = 50;

  /**
   * What a check asks. The {@code id} is its own, so that it may ask again until it has been heard.
   *
   * @param patience for how many more seconds it will wait; 0 once it has given up
   */
  public record Request(
      String id,
      String name,
      String task,
      Cycle cycle,
      String summary,
      boolean stopsTasks,
      long patience) {}

  public @Nullable Hold find(String id) {
    Paper paper = store.paper(Hold.KIND, id);
    return paper == null ? null : Hold.of(paper);
  }

  public List<Hold> open() {
    return store.open(Hold.KIND).stream()
        .map(Hold::of)
        .filter(hold -> hold.stage() == Hold.Stage.OPEN)
        .toList();
  }

  /** Every request is a hold of its own, so no approval covers a later attempt. */
  public Hold open(Request request) {
    return scanner.look(
        (situation, ledger) -> {
          Hold known = find(request.id());
          RunKey run = new RunKey(request.task(), cycle(request, situation));
          if (known != null
              && !(known.name().equals(request.name())
                  && known.run().task().equals(request.task())
                  && known.summary().equals(request.summary()))) {
            throw new BadInputException("another hold has that id; choose a new one");
          }
          if (known != null) {
            return request.patience() > 0 ? known : giveUp(known.id());
          }
          Hold hold =
              new Hold(
                  request.id(),
                  request.name(),
                  run,
                  request.summary(),
                  request.stopsTasks(),
                  situation.now(),
                  Hold.Stage.OPEN,
                  "",
                  0,
                  situation.now() + Math.min(request.patience(), Hold.LONGEST_OPEN));
          scanner.dispatch(
              dispatch -> {
                open().stream()
                    .filter(old -> old.run().equals(run) && old.name().equals(hold.name()))
                    .forEach(old -> close(dispatch, old, Hold.Stage.LAPSED, ""));
                dispatch.batch.papers.add(hold.paper(dispatch.now()));
                dispatch.post(card(hold, situation));
              });
          return hold;
        });
  }

  private Hold giveUp(String id) {
    scanner.dispatch(
        dispatch ->
            open().stream()
                .filter(hold -> hold.id().equals(id))
                .forEach(hold -> close(dispatch, hold, Hold.Stage.LAPSED, "")));
    return requireNonNull(find(id));
  }

  /** A check often knows only the date of a cycle that has a time. */
  private static Cycle cycle(Request request, Situation situation) {
    TaskSchedules schedules = situation.fit().model().schedules();
    int task = schedules.graph().id(request.task());
    if (task < 0) {
      throw new BadInputException(
          "no source has shown a task named "
              + BadInputException.quote(request.task())
              + "; spell it as the scheduler does");
    }
    TaskRuns runs = schedules.runs(task);
    TaskSchedule rhythm = schedules.of(task);
    if (runs.size() == 0 || rhythm.dated() == request.cycle().dated()) {
      return request.cycle();
    }
    if (rhythm.dated()) {
      return Cycle.of(LocalDate.ofEpochDay(rhythm.clock().day(request.cycle().second())));
    }
    long day = Times.day(request.cycle().second());
    return LongStream.of(rhythm.cyclesBetween((day - 1) * DAY, (day + 2) * DAY))
        .filter(cycle -> Times.day(cycle) == day || rhythm.namedDay(cycle) == day)
        .boxed()
        .max(
            Comparator.<Long, Boolean>comparing(
                    cycle ->
                        runs.find(cycle) != null
                            && requireNonNull(runs.find(cycle)).success() == null)
                .thenComparing(cycle -> runs.find(cycle) != null)
                .thenComparing(cycle -> cycle))
        .map(Cycle::at)
        .orElse(request.cycle());
  }

  private static Stream<Node> held(Hold hold, Plan plan) {
    return Findings.in(plan, Policy.FORECAST, hold.condition().alone()).stream()
        .filter(finding -> finding.kind() == Finding.Kind.HELD)
        .map(Finding::node);
  }

  /** The deadlines that it held when it opened. */
  public List<String> deadlines(Hold hold) {
    return cardOf(hold).nights().stream().map(Occurrence.Key::deadline).distinct().toList();
  }

  private static Event card(Hold hold, Situation situation) {
    Graph graph = situation.fit().model().graph();
    int id = graph.id(hold.run().task());
    Plan plan = situation.plan();
    List<Node> stopped = held(hold, plan).toList();
    List<Occurrence> nights =
        plan.goals().stream()
            .filter(goal -> stopped.stream().anyMatch(node -> plan.holdsUp(node, goal)))
            .map(PlannedOccurrence::occurrence)
            .toList();
    Text held =
        Text.join(
            ", ",
            "、",
            nights.stream()
                .limit(5)
                .map(
                    occurrence ->
                        Text.of(
                            "{0} (due {1})",
                            "{0}（截止 {1}）",
                            occurrence.deadline().name(),
                            Text.time(
                                occurrence.deadline().clock(), occurrence.due(), situation.now())))
                .toList());
    Text words =
        Text.lines(
            List.of(
                Text.of(
                    "{0} holds {1}.",
                    "{0} 暂停了 {1}。",
                    hold.name(),
                    new Lookup(situation, Ledger.EMPTY).name(hold.run())),
                Text.of(
                    "Send approve {0} or reject {0}.", "请发送 approve {0} 或 reject {0}。", hold.id()),
                held.isEmpty()
                    ? Text.of("No deadline is waiting for this run.", "没有报表在等待这次运行。")
                    : Text.of("Waiting: {0}.", "受影响：{0}。", held),
                Text.same(hold.summary())));
    return new Event(
        Event.Type.APPROVAL,
        situation.now(),
        hold.incident(),
        hold.run(),
        graph.task(id).owner(),
        graph.task(id).url(),
        nights.stream().map(Occurrence::key).toList(),
        words,
        hold.id());
  }

  /** Only a hold's id decides it. A name, or nothing, shows the holds to choose from. */
  Reply decide(Asker asker, String typed, Hold.Stage outcome) {
    asker.require(Role.APPROVER);
    review();
    Hold hold = find(typed.toLowerCase(Locale.ROOT));
    if (hold == null) {
      return offer(typed);
    }
    // A crash may have come between an approval and its rerun.
    if (asker.givenAt() != NONE
        && hold.stage() == Hold.Stage.APPROVED
        && hold.by().equals(asker.name())
        && hold.stopsTasks()) {
      return Reply.of(rerun(asker, hold));
    }
    List<Text> said = new ArrayList<>();
    scanner.dispatch(
        dispatch -> {
          Hold current = requireNonNull(find(hold.id()));
          if (current.stage() != Hold.Stage.OPEN) {
            throw new Refusal("Nothing was changed. {0}", "没有任何改动。{0}", standing(current));
          }
          if (scanner.orders().audience().roster().people().containsKey(asker.name())
              && scanner
                  .orders()
                  .audience()
                  .roster()
                  .approvers(cardOf(hold), dispatch.now())
                  .stream()
                  .noneMatch(person -> person.name().equals(asker.name()))) {
            throw new Refusal(
                "{0} is not among this hold's approvers.", "{0} 不是这项审批的审批人。", asker.name());
          }
          said.add(close(dispatch, current, outcome, asker.name()));
          dispatch.batch.papers.add(
              asker.did(
                  (outcome == Hold.Stage.APPROVED ? "approve " : "reject ")
                      + hold.id()
                      + " "
                      + subject(hold),
                  "done",
                  dispatch.now()));
          dispatch.tellCalled(page -> page.hold().equals(hold.id()), said.get(0));
          new Answers(scanner, store)
              .implied(dispatch, asker, page -> page.hold().equals(hold.id()));
        });
    said.add(outcome == Hold.Stage.APPROVED && hold.stopsTasks() ? rerun(asker, hold) : Text.EMPTY);
    return Reply.of(Text.sentences(said));
  }

  private Event cardOf(Hold hold) {
    return store.events(hold.incident(), 10).stream()
        .map(Posted::event)
        .filter(event -> event.type() == Event.Type.APPROVAL)
        .findFirst()
        .orElseGet(
            () -> Event.plain(Event.Type.APPROVAL, hold.since(), hold.incident(), Text.EMPTY));
  }

  private Reply offer(String typed) {
    List<Hold> holds =
        open().stream()
            .filter(
                hold ->
                    (hold.id() + " " + hold.name() + " " + hold.run().task())
                        .toLowerCase(Locale.ROOT)
                        .contains(typed.toLowerCase(Locale.ROOT)))
            .toList();
    if (holds.isEmpty()) {
      throw new Refusal("No such hold is open.", "没有这样的待审批项。");
    }
    return new Reply(
        Text.of(
            "Nothing is decided until you send the hold's id.\n{0}",
            "发送审批编号后才会生效。\n{0}",
            Text.lines(Text.atMost(3, holds.stream().map(hold -> cardOf(hold).words()).toList()))),
        holds.size() == 1 ? Button.decide(holds.get(0).id()) : List.of(),
        false);
  }

  private Text rerun(Asker asker, Hold hold) {
    List<RunKey> stopped =
        scanner.look(
            (situation, ledger) -> {
              Plan plan = situation.plan();
              // A retry takes the runs after it along, so only the first of each chain is asked
              // for.
              return held(hold, plan)
                  .filter(
                      node ->
                          node.phase() == Phase.STOPPED
                              && Arrays.stream(node.waitsOn())
                                  .allMatch(
                                      input ->
                                          plan.key(input).equals(hold.run())
                                              || input.phase() != Phase.STOPPED))
                  .map(plan::key)
                  .limit(MOST_RERUN)
                  .toList();
            });
    try {
      stopped.forEach(
          run ->
              new Actions(scanner, store, intake)
                  .steer(
                      asker,
                      run.equals(hold.run()) ? Steering.Action.PASS : Steering.Action.RETRY,
                      run));
      return stopped.isEmpty()
          ? Text.of("No stopped task was found to rerun.", "没有发现需要重跑的任务。")
          : Text.of(
              "Going on with {0}.",
              "继续运行 {0}。", stopped.stream().map(RunKey::task).collect(Collectors.joining(", ")));
    } catch (Refusal refusal) {
      return Text.of("The rerun must be done by hand. {0}", "需要手动重跑。{0}", refusal.reply.text());
    }
  }

  private Text close(Dispatch dispatch, Hold hold, Hold.Stage outcome, String by) {
    Hold closed = hold.decided(outcome, by, dispatch.now());
    dispatch.batch.papers.add(closed.paper(dispatch.now()));
    dispatch.post(cardOf(hold).followedBy(Event.Type.RESOLVED, dispatch.now(), standing(closed)));
    return standing(closed);
  }

  private Text subject(Hold hold) {
    return Text.of(
        "{0} for {1}, cycle {2}",
        "{1}（周期 {2}）的 {0}",
        hold.name(),
        hold.run().task(),
        hold.run().cycle().text(scanner.orders().settings().clock()));
  }

  private Text standing(Hold hold) {
    return hold.stage() == Hold.Stage.APPROVED
        ? Text.of("{0} approved {1}.", "{0} 批准了 {1}。", hold.by(), subject(hold))
        : hold.stage() == Hold.Stage.REJECTED
            ? Text.of("{0} rejected {1}.", "{0} 驳回了 {1}。", hold.by(), subject(hold))
            : Text.of(
                "{0} has lapsed: its task no longer waits for a decision.",
                "{0} 已失效：任务已不再等待审批。", subject(hold));
  }

  /**
   * Lets the holds lapse whose attempt is over, and files away those that were approved a while
   * ago.
   */
  public void review() {
    if (store.open(Hold.KIND).isEmpty()) {
      return;
    }
    scanner.look(
        (situation, ledger) -> {
          scanner.dispatch(
              dispatch ->
                  store.open(Hold.KIND).stream()
                      .map(Hold::of)
                      .forEach(
                          hold -> {
                            Attempt attempt = situation.attempt(hold.run());
                            boolean movedOn =
                                attempt != null
                                    && (attempt.start() > hold.since() + Conditions.Hold.SKEW
                                        || (!hold.stopsTasks()
                                            && attempt.state() == State.SUCCESS
                                            && attempt.ended() > hold.since()));
                            if (hold.stage() == Hold.Stage.OPEN
                                && (movedOn || dispatch.now() >= hold.until())) {
                              close(dispatch, hold, Hold.Stage.LAPSED, "");
                            } else if (!hold.bears(dispatch.now())) {
                              dispatch.batch.papers.add(hold.paper(dispatch.now()));
                            }
                          }));
          return situation.now();
        });
  }
}
