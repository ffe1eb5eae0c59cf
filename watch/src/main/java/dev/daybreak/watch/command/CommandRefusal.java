package dev.daybreak.watch.command;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.CommandReply;

/** Ends a command with a reply that says why it was not carried out. */
final class CommandRefusal extends RuntimeException {
  final transient CommandReply reply;

  CommandRefusal(Text why) {
    super(null, null, false, false);
    reply = CommandReply.refusal(why);
  }
}
