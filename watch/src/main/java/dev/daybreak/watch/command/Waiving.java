package dev.daybreak.watch.command;

import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Scanner;

/** The commands {@code delivered} and {@code skip}. */
record Waiving(Scanner scanner) {
  Reply waive(Asker asker, String typed, Waiver.Kind kind) {
    asker.require(Role.RESPONDER);
    return scanner.look(
        (situation, ledger) -> {
          Occurrence occurrence = situation.foremost(new Lookup(situation, ledger).deadline(typed));
          String name = occurrence.deadline().name();
          Text due = Text.time(occurrence.deadline().clock(), occurrence.due(), situation.now());
          Status status = situation.status(occurrence);
          if (!status.needsAttention() && status != Status.ON_TRACK) {
            throw new Refusal(
                "Nothing was changed: {0}, due {1}, is already {2}.",
                "没有任何改动：{0}（截止 {1}）{2}。", name, due, status.words());
          }
          Waiver waiver =
              new Waiver(
                  occurrence.key(), occurrence.lastRun(), kind, asker.name(), situation.now());
          scanner.dispatch(
              dispatch -> {
                dispatch.batch.waivers.add(waiver);
                String verb = kind == Waiver.Kind.DELIVERED ? "delivered " : "skip ";
                dispatch.batch.papers.add(
                    asker.did(
                        verb + name + " due " + occurrence.deadline().clock().iso(occurrence.due()),
                        "done",
                        dispatch.now()));
              });
          return Reply.of(
              Text.of(
                  "{0}, due {1}, {2}. It calls nobody from now on; the next one is watched as usual.",
                  "{0}（截止 {1}）{2}，不再呼叫；下一次照常监控。", name, due, waiver.words()));
        });
  }
}
