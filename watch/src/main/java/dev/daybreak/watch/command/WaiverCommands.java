package dev.daybreak.watch.command;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.query.LiveView;

/** The commands {@code delivered} and {@code skip}. */
record WaiverCommands(WatchContext watch) {
  CommandReply waive(Requester requester, String typed, Waiver.WaiverKind kind) {
    LiveView view = watch.views().current();
    Situation situation = view.situation();
    Occurrence occurrence =
        situation.representativeOccurrence(
            new NameLookup(situation, view.pagingState()).deadline(typed));
    String name = occurrence.deadline().name();
    if (!requester.person().access().may(Role.RESPONDER, occurrence.deadline().team())) {
      throw requester.lacks(Role.RESPONDER, name);
    }
    Text due = TimeText.at(occurrence.deadline().clock(), occurrence.due(), situation.now());
    Status status = situation.status(occurrence);
    if (!status.needsAttention() && status != Status.ON_TRACK) {
      throw new CommandRefusal(CommandPhrase.ALREADY_SETTLED.text(name, due, status.words()));
    }
    Waiver waiver =
        new Waiver(occurrence.key(), occurrence.lastRun(), kind, requester.name(), situation.now());
    String what =
        (kind == Waiver.WaiverKind.DELIVERED ? "delivered " : "skip ")
            + name
            + " due "
            + occurrence.deadline().clock().iso(occurrence.due());
    watch
        .notifier()
        .dispatch(
            router -> {
              watch.stores().waivers().add(waiver);
              watch.stores().audit().save(requester.auditEntry(what, "done", router.now()));
            });
    return CommandReply.of(CommandPhrase.WAIVED.text(name, due, waiver.words()));
  }
}
