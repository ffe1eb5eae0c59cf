package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.HoldPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.hold.HoldService;
import dev.daybreak.watch.notify.EventRouter;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.port.source.Steering;
import dev.daybreak.watch.port.store.Hold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands {@code approve} and {@code reject}. */
record ApprovalCommands(WatchContext watch, HoldService holds) {
  private static final int MOST_RERUN = 50;

  /**
   * Approves or rejects the hold with the typed id. Any other text only lists the holds to choose
   * from.
   */
  CommandReply decide(Requester requester, String typed, Hold.HoldState outcome) {
    holds.closeExpired();
    Hold hold = holds.find(typed.toLowerCase(Locale.ROOT)).orElse(null);
    if (hold == null) {
      return listMatching(typed);
    }
    // This command is being repeated after a crash, which may have come between the approval and
    // its rerun.
    if (requester.givenAt() != NONE
        && hold.stage() == Hold.HoldState.APPROVED
        && hold.by().equals(requester.name())
        && hold.stopsTasks()) {
      return CommandReply.of(rerun(requester, hold));
    }
    if (hold.stage() == outcome) {
      return CommandReply.of(holds.outcome(hold));
    }
    if (hold.stage() == Hold.HoldState.OPEN
        && !new Permissions(watch).isApproverOf(requester.person(), hold)) {
      throw new CommandRefusal(HoldPhrase.NOT_AN_APPROVER.text(requester.name()));
    }
    List<Text> said = new ArrayList<>();
    watch
        .notifier()
        .dispatch(
            router ->
                said.add(record(router, requester, holds.find(hold.id()).orElseThrow(), outcome)));
    said.add(
        outcome == Hold.HoldState.APPROVED && hold.stopsTasks()
            ? rerun(requester, hold)
            : Text.EMPTY);
    return CommandReply.of(Text.sentences(said));
  }

  private Text record(EventRouter router, Requester requester, Hold hold, Hold.HoldState outcome) {
    if (hold.stage() != Hold.HoldState.OPEN) {
      throw new CommandRefusal(HoldPhrase.NOTHING_CHANGED.text(holds.outcome(hold)));
    }
    Text words = holds.close(router, hold, outcome, requester.name());
    watch
        .stores()
        .audit()
        .save(
            requester.auditEntry(
                (outcome == Hold.HoldState.APPROVED ? "approve " : "reject ")
                    + hold.id()
                    + " "
                    + holds.subject(hold),
                "done",
                router.now()));
    router.tellCalled(page -> page.hold().equals(hold.id()), words);
    new Acknowledgements(watch).implied(router, requester, page -> page.hold().equals(hold.id()));
    return words;
  }

  private CommandReply listMatching(String typed) {
    List<Hold> found =
        holds.undecided().stream()
            .filter(
                hold ->
                    (hold.id() + " " + hold.name() + " " + hold.run().task())
                        .toLowerCase(Locale.ROOT)
                        .contains(typed.toLowerCase(Locale.ROOT)))
            .toList();
    if (found.isEmpty()) {
      throw new CommandRefusal(HoldPhrase.NONE_OPEN.text());
    }
    Text cards =
        Text.lines(Text.atMost(3, found.stream().map(hold -> holds.card(hold).words()).toList()));
    return new CommandReply(
        HoldPhrase.SEND_THE_ID.text(cards),
        found.size() == 1 ? Button.decide(found.get(0).id()) : List.of(),
        false);
  }

  private Text rerun(Requester requester, Hold hold) {
    Plan plan = watch.views().current().situation().plan();
    // A retry also clears the runs after it, so only the first run of each chain is retried.
    List<RunKey> stopped =
        HoldService.heldRuns(hold, plan)
            .filter(
                node ->
                    node.phase() == RunPhase.STOPPED
                        && Arrays.stream(node.waitsOn())
                            .allMatch(
                                input ->
                                    plan.key(input).equals(hold.run())
                                        || input.phase() != RunPhase.STOPPED))
            .map(plan::key)
            .limit(MOST_RERUN)
            .toList();
    try {
      stopped.forEach(
          run ->
              new RunActions(watch)
                  .steer(
                      requester,
                      run.equals(hold.run()) ? Steering.Action.PASS : Steering.Action.RETRY,
                      run));
      return stopped.isEmpty()
          ? HoldPhrase.NOTHING_TO_RERUN.text()
          : HoldPhrase.GOING_ON.text(
              stopped.stream().map(RunKey::task).collect(Collectors.joining(", ")));
    } catch (CommandRefusal refusal) {
      return HoldPhrase.RERUN_BY_HAND.text(refusal.reply.text());
    }
  }
}
