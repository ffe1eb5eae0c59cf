package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Text;
import java.util.List;

/**
 * The answer to a command. It is {@code refused} if the command was not understood, not allowed, or
 * failed.
 */
public record CommandReply(Text text, List<Button> buttons, boolean refused) {
  public static CommandReply of(Text text) {
    return new CommandReply(text, List.of(), false);
  }

  public static CommandReply refusal(Text why) {
    return new CommandReply(why, List.of(), true);
  }
}
