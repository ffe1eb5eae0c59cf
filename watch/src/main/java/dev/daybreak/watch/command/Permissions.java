package dev.daybreak.watch.command;

import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.hold.HoldService;
import dev.daybreak.watch.notify.EventRouter;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.Command;
import dev.daybreak.watch.port.channel.Verb;
import dev.daybreak.watch.port.store.Hold;

/**
 * Says who may give which command. Pages ask it too, so that they show only the buttons that will
 * work.
 */
public record Permissions(WatchContext watch) {

  public boolean allows(Person person, Command command) {
    Verb verb = command.verb();
    if (verb.role().map(person::may).orElse(true)) {
      return true;
    }
    // Whoever was called may answer that call, whatever their roles.
    EventRouter calls = watch.notifier().reader();
    boolean namesCall = command.argument().contains("/");
    return (verb == Verb.ACK || verb == Verb.SNOOZE)
        && watch.stores().calls().open().stream()
            .filter(call -> !namesCall || command.words().contains(call.name()))
            .anyMatch(call -> calls.hasReached(call, person.name()));
  }

  /** A token that is bound to nobody is not on any route, and may decide every hold. */
  boolean isApproverOf(Person person, Hold hold) {
    Roster roster = watch.config().recipients().roster();
    return !roster.people().containsKey(person.name())
        || roster.approvers(new HoldService(watch).card(hold), watch.now()).stream()
            .anyMatch(one -> one.name().equals(person.name()));
  }

  /** Also asks whether the person is an approver of the hold that the button decides. */
  public boolean shows(Person person, Button button) {
    Command command = button.command();
    boolean decides = command.verb() == Verb.APPROVE || command.verb() == Verb.REJECT;
    return allows(person, command)
        && (!decides
            || watch
                .stores()
                .holds()
                .find(command.argument())
                .filter(hold -> isApproverOf(person, hold))
                .isPresent());
  }
}
